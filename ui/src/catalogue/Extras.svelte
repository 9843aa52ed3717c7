<script lang="ts">
  import { ListPlus, Plus } from '@lucide/svelte';
  import { api, ask, byId, type Schemas } from '../api/client';
  import { onCatalogueChange, remote } from '../api/remote.svelte';
  import IfOwn from '../chain/IfOwn.svelte';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import Confirm from '../kit/Confirm.svelte';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import ExtrasDialog from './ExtrasDialog.svelte';
  import { targetsInWords } from './targets';

  type ExtraSet = Schemas['ExtraSet'];
  let { categories }: { categories: string[] } = $props();
  let editing = $state.raw<{ set?: ExtraSet }>();
  const sets = remote(() => ask(api.GET('/v1/extras')), onCatalogueChange);

  const priced = ({ name, price }: ExtraSet['choices'][number]) => (Number(price) ? `${name} +${money(price)}` : name);

  function ruleOf({ min, max }: ExtraSet) {
    if (min === max) return t('extras-rule-exactly', { min });
    return min === 0 ? t('extras-rule-optional', { max }) : t('extras-rule-between', { min, max });
  }
</script>

<div class="row">
  <p class="grow muted">{t('extras-intro')}</p>
  <button class="button primary" onclick={() => (editing = {})}><Plus size={18} />{t('extras-add')}</button>
</div>

<Loaded from={sets}>
  {#snippet children({ data })}
    <ul class="card flush divided">
      {#each data as set (set.id)}
        {const goods = $derived(targetsInWords(set))}
        <li class="row">
          <div class="grow">
            <p><b>{set.name}</b> <span class="muted">· {ruleOf(set)}</span></p>
            <p>{set.choices.map(priced).join(' · ')}</p>
            <p class="muted small">{goods ? t('extras-for', { goods }) : t('extras-for-nothing')}</p>
          </div>
          <IfOwn id={set.id}>
            <button class="button" onclick={() => (editing = { set })}>{t('regime-edit')}</button>
            <Confirm
              label={t('common-remove')}
              question={t('extras-remove-question', { name: set.name })}
              onconfirm={() => ask(api.DELETE('/v1/extras/{id}', byId(set.id))).then(sets.reload)}
            />
          </IfOwn>
        </li>
      {:else}
        <li><Empty icon={ListPlus} title={t('extras-none')} hint={t('extras-none-hint')} /></li>
      {/each}
    </ul>
  {/snippet}
</Loaded>

{#if editing}
  <ExtrasDialog
    set={sets.value?.data.find(({ id }) => id === editing?.set?.id) ?? editing.set}
    {categories}
    reload={sets.reload}
    onclose={() => (editing = undefined)}
  />
{/if}
