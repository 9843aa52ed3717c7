<script lang="ts">
  import { CircleCheck } from '@lucide/svelte';
  import { api, ask, byId, type Schemas } from '../../api/client';
  import { remote } from '../../api/remote.svelte';
  import { LOSS_REASONS } from '../../catalogue/losses';
  import { t } from '../../i18n';
  import { figure, money, signed } from '../../i18n/format';
  import Empty from '../../kit/Empty.svelte';
  import Loaded from '../../kit/Loaded.svelte';
  import Pager from '../../kit/Pager.svelte';
  import Table from '../../kit/Table.svelte';
  import Headlines from '../../reports/Headlines.svelte';
  import { attempt } from '../../shell/toast.svelte';
  import Apply from './Apply.svelte';
  import Recount from './Recount.svelte';
  import { changeCount } from './stocktake';

  interface Props {
    id: string;
    isOpen: boolean;
    /** How many scans were not recorded. */
    missed: number;
    onuncounted: () => void;
    onrecount: () => void;
  }
  let { id, isOpen, missed, onuncounted, onrecount }: Props = $props();
  let offset = $state(0);
  let applying = $state(false);
  let recounting = $state.raw<Schemas['Count']>();

  const review = remote(() => ask(api.GET('/v1/stocktakes/{id}/review', byId(id))));
  const counts = remote(() =>
    ask(
      api.GET('/v1/stocktakes/{id}/counts', {
        params: { path: { id }, query: { differing: true, offset, limit: 50 } },
      }),
    ),
  );

  const headline = (label: string, { products, value }: Schemas['Differences']) => ({
    label,
    value: money(value),
    hint: t('catalogue-products', { count: products }),
  });

  const explain = ({ product }: Schemas['Count'], reason: Schemas['LossReason']) =>
    attempt(() => changeCount(id, product.id, { reason }));
</script>

<Loaded from={review}>
  {#snippet children({ short, over, uncounted_products, uncosted_products })}
    <Headlines figures={[headline(t('stocktake-short'), short), headline(t('stocktake-over'), over)]} />
    {#if uncosted_products > 0}<p class="muted">{t('room-uncosted', { count: uncosted_products })}</p>{/if}
    {#if isOpen}
      <div class="row">
        <p class="grow muted">
          {uncounted_products > 0 ? t('stocktake-uncounted', { count: uncounted_products }) : ''}
        </p>
        {#if uncounted_products > 0}<button class="button" onclick={onuncounted}>
            {t('stocktake-see-uncounted')}
          </button>{/if}
        <button class="button primary" onclick={() => (applying = true)}>{t('stocktake-apply')}</button>
      </div>
    {/if}
  {/snippet}
</Loaded>
<Loaded from={counts}>
  {#snippet children(list)}
    {#if list.total === 0}
      <div class="card">
        <Empty icon={CircleCheck} title={t('stocktake-no-differences')} hint={t('stocktake-no-differences-hint')} />
      </div>
    {:else}
      <Table
        label={t('stocktake-differences')}
        headings={[
          t('catalogue-product'),
          t('stocktake-expected'),
          t('stocktake-counted'),
          t('stocktake-difference'),
          t('room-at-cost'),
          t('stock-reason'),
        ]}
      >
        {#each list.data as count (count.product.id)}
          {const { product, difference, reason } = $derived(count)}
          <tr>
            <th scope="row">{product.name}</th>
            <td>{figure(count.expected)}</td>
            <td>
              {#if isOpen}
                <button
                  class="button"
                  aria-label={t('stocktake-recount-of', { name: product.name, counted: figure(count.counted) })}
                  onclick={() => (recounting = count)}
                >
                  {figure(count.counted)}
                </button>
              {:else}{figure(count.counted)}{/if}
            </td>
            <td class={{ short: Number(difference) < 0 }}><b>{signed(difference)}</b></td>
            <td>{count.value ? money(count.value) : '–'}</td>
            <td>
              {#if Number(difference) < 0 && isOpen}
                <select
                  aria-label={t('stocktake-reason-of', { name: product.name })}
                  bind:value={() => reason ?? 'unexplained', (chosen) => explain(count, chosen)}
                >
                  {#each LOSS_REASONS as option (option)}<option value={option}>
                      {t(`stock-reason-${option}`)}
                    </option>{/each}
                </select>
              {:else if Number(difference) < 0}{t(`stock-reason-${reason ?? 'unexplained'}`)}{/if}
            </td>
          </tr>
        {/each}
      </Table>
    {/if}
    <Pager {list} bind:offset />
  {/snippet}
</Loaded>

{#if recounting}<Recount {id} count={recounting} onchange={onrecount} onclose={() => (recounting = undefined)} />{/if}
{#if applying && isOpen}<Apply {id} {missed} onclose={() => (applying = false)} />{/if}

<style>
  .short {
    color: var(--bad);
  }
  tr td {
    padding-block: 4px;
  }
  td select {
    width: auto;
  }
</style>
