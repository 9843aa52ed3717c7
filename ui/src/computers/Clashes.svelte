<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Confirm from '../kit/Confirm.svelte';
  import { attempt } from '../shell/toast.svelte';

  let { clashes, overdrafts }: Pick<Schemas['Computers'], 'clashes' | 'overdrafts'> = $props();
  const last = $derived(clashes.at(-1));

  const merge = ({ product_id, into }: Schemas['Merge']) =>
    ask(api.POST('/v1/products/{id}/merge', { ...byId(product_id), body: { into } }));
  const markSeen = (through: number) => attempt(() => ask(api.POST('/v1/clashes/seen', { body: { through } })));
</script>

{#if last || overdrafts.length > 0}
  <div class="row">
    <h2 class="grow">{t('clashes-title')}</h2>
    {#if last}<button class="button" onclick={() => markSeen(last.number)}>{t('clashes-seen')}</button>{/if}
  </div>
  <ul class="card flush divided" aria-label={t('clashes-title')}>
    {#each overdrafts as message, at (at)}
      <li><span class="badge bad">{t('clashes-overdraft')}</span> {message}</li>
    {/each}
    {#each clashes as { number, message, merge: pair } (number)}
      <li class="row">
        <p class="grow">{message}</p>
        {#if pair}
          <Confirm
            label={t('clashes-merge')}
            question="{message} {t('clashes-merge-hint')}"
            onconfirm={() => merge(pair)}
          />
        {/if}
      </li>
    {/each}
  </ul>
{/if}
