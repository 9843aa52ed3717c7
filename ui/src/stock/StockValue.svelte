<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { figure, money } from '../i18n/format';
  import Loaded from '../kit/Loaded.svelte';
  import Table from '../kit/Table.svelte';
  import Headlines from '../reports/Headlines.svelte';

  const value = remote(() => ask(api.GET('/v1/stock-value')));
</script>

<Loaded from={value}>
  {#snippet children({ total, categories, negative_products })}
    <Headlines
      figures={[
        { label: t('room-at-cost'), value: money(total.cost), hint: t('value-cost-hint') },
        { label: t('value-retail'), value: money(total.retail), hint: t('value-retail-hint') },
        { label: t('catalogue-tab-products'), value: figure(total.products), hint: t('value-products-hint') },
      ]}
    />
    {#if total.uncosted_products > 0}<p class="note warn">
        {t('room-uncosted', { count: total.uncosted_products })}
      </p>{/if}
    {#if negative_products > 0}<p class="note warn">{t('value-negative', { count: negative_products })}</p>{/if}
    {#if categories.length > 0}
      <Table
        label={t('reports-categories')}
        headings={[t('product-category'), t('catalogue-tab-products'), t('room-at-cost'), t('value-retail')]}
      >
        {#each categories as { name, products, cost, retail } (name)}
          <tr>
            <th scope="row">{name || t('catalogue-no-category')}</th>
            <td>{figure(products)}</td><td>{money(cost)}</td><td>{money(retail)}</td>
          </tr>
        {/each}
      </Table>
    {/if}
  {/snippet}
</Loaded>
