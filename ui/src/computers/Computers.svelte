<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Loaded from '../kit/Loaded.svelte';
  import { shop } from '../shell/shop.svelte';
  import Allowance from './Allowance.svelte';
  import Clashes from './Clashes.svelte';
  import RetiredComputer from './RetiredComputer.svelte';
  import WorkingComputer from './WorkingComputer.svelte';

  /** A contact that brings no record changes nothing that the status would tell of. */
  const REFRESH_MS = 5_000;

  const computers = remote(
    () => ask(api.GET('/v1/computers')),
    () => `${shop.version} ${Math.floor(shop.now / REFRESH_MS)}`,
  );
</script>

{#if shop.status?.computer?.is_dismissed}<p class="note warn">{t('computers-as-last-heard')}</p>{/if}
<Loaded from={computers}>
  {#snippet children({ data, allowance, overdrafts, clashes })}
    {const working = $derived(data.filter(({ retirement }) => !retirement))}
    {const home = $derived(working.find(({ is_home }) => is_home))}
    <Clashes {clashes} {overdrafts} />
    <ul class="card flush divided" aria-label={t('settings-tab-computers')}>
      {#each working as computer (computer.id)}<WorkingComputer {computer} {home} />{/each}
    </ul>
    <p class="muted small">{t('computers-add-hint')}</p>
    <Allowance stored={allowance} />
    {#if working.length < data.length}
      <h2>{t('computers-retired')}</h2>
      <ul class="card flush divided" aria-label={t('computers-retired')}>
        {#each data.toReversed() as computer (computer.id)}
          {#if computer.retirement}<RetiredComputer {computer} retirement={computer.retirement} />{/if}
        {/each}
      </ul>
    {/if}
  {/snippet}
</Loaded>
