<script lang="ts">
  import { CircleCheck } from '@lucide/svelte';
  import { api, ask, byId, type Schemas } from '../../api/client';
  import { remote } from '../../api/remote.svelte';
  import { t } from '../../i18n';
  import Confirm from '../../kit/Confirm.svelte';
  import Empty from '../../kit/Empty.svelte';
  import Loaded from '../../kit/Loaded.svelte';
  import NumberPrompt from '../../kit/NumberPrompt.svelte';
  import Pager from '../../kit/Pager.svelte';
  import { mayManage } from '../../staff/session';
  import { numberKindOf } from '../amounts';
  import Counting from './Counting.svelte';
  import type { Tally } from './tally.svelte';

  let { id, tally }: { id: string; tally: Tally } = $props();
  let offset = $state(0);
  let counting = $state.raw<Schemas['Product']>();

  const products = remote(() =>
    ask(api.GET('/v1/stocktakes/{id}/uncounted', { params: { path: { id }, query: { offset, limit: 30 } } })),
  );
</script>

<Counting {tally} />
<Loaded from={products}>
  {#snippet children(list)}
    {#if list.total > 0}
      <div class="row">
        <p class="grow muted">{t('stocktake-uncounted', { count: list.total })}</p>
        {#if mayManage()}
          <Confirm
            label={t('stocktake-zero')}
            question={t('stocktake-zero-question')}
            onconfirm={() => ask(api.POST('/v1/stocktakes/{id}/uncounted', byId(id)))}
          />
        {/if}
      </div>
    {/if}
    <ul class="card flush divided" aria-label={t('stocktake-step-uncounted')}>
      {#each list.data as product (product.id)}
        <li class="opens">
          <button class="row" onclick={() => (counting = product)}>
            <span class="grow">{product.name}</span>
            <span class="muted small">{[product.category, product.sku].filter(Boolean).join(' · ')}</span>
          </button>
        </li>
      {:else}
        <li><Empty icon={CircleCheck} title={t('stocktake-all-counted')} hint={t('stocktake-all-counted-hint')} /></li>
      {/each}
    </ul>
    <Pager {list} bind:offset />
  {/snippet}
</Loaded>

{#if counting}
  {const product = $derived(counting)}
  <NumberPrompt
    title={product.name}
    label={product.by_weight ? t('stocktake-kilos-here') : t('stocktake-here')}
    kind={numberKindOf(product)}
    onenter={(quantity) => tally.intake.send({ product_id: product.id, quantity })}
    onclose={() => (counting = undefined)}
  />
{/if}
