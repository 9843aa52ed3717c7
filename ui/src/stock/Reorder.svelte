<script lang="ts">
  import { CircleCheck, Download } from '@lucide/svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { figure, money } from '../i18n/format';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Table from '../kit/Table.svelte';
  import { download } from '../receipt/download';
  import { amountOf } from './amounts';

  const orders = remote(() => ask(api.GET('/v1/reorder-list')));

  function save({ supplier }: Schemas['Reorder'], format: 'pdf' | 'csv') {
    const query = { format, supplier_id: supplier?.id, no_supplier: supplier ? undefined : true };
    // A file's name travels in a header, which takes no accents.
    const words =
      supplier?.name
        .normalize('NFD')
        .replace(/\p{M}/gu, '')
        .toLowerCase()
        .match(/[a-z0-9]+/g) ?? [];
    return download(`${[t('reorder-file-name'), ...words.slice(0, 5)].join('-')}.${format}`, () =>
      ask(api.GET('/v1/reorder-list/export', { params: { query }, parseAs: 'blob' })),
    );
  }
</script>

<p class="muted">{t('reorder-hint')}</p>
<Loaded from={orders}>
  {#snippet children({ data })}
    {#each data as order (order.supplier?.id)}
      {const name = $derived(order.supplier?.name ?? t('supplier-none'))}
      <section class="stack" aria-label={name}>
        <div class="row wrap">
          <div class="grow">
            <h2>{name}</h2>
            <p class="muted small">{t('catalogue-products', { count: order.products })} · {money(order.cost)}</p>
          </div>
          {#each ['pdf', 'csv'] as const as format (format)}
            <button class="button" onclick={() => save(order, format)}>
              <Download size={18} />{t('reports-save', { format: format.toUpperCase() })}
            </button>
          {/each}
        </div>
        <Table
          label={name}
          headings={[
            t('catalogue-product'),
            t('catalogue-stock'),
            t('reorder-sold'),
            t('reorder-quantity'),
            t('room-cost'),
          ]}
        >
          {#each order.lines as { product, supplier_code, sold, quantity, cost } (product.id)}
            <tr>
              <th scope="row">{product.name} <span class="muted small">{supplier_code}</span></th>
              <td>{figure(product.stock)}</td>
              <td>{figure(sold)}</td>
              <td><b>{amountOf(product, quantity)}</b></td>
              <td>{cost ? money(cost) : '–'}</td>
            </tr>
          {/each}
        </Table>
        {#if order.products > order.lines.length}<p class="muted">
            {t('import-more', { count: order.products - order.lines.length })}
          </p>{/if}
      </section>
    {:else}
      <div class="card"><Empty icon={CircleCheck} title={t('reorder-none')} hint={t('reorder-none-hint')} /></div>
    {/each}
  {/snippet}
</Loaded>

<style>
  section {
    gap: 8px;
    margin-top: 6px;
  }
</style>
