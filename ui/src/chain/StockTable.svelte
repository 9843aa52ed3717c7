<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { dateTime, figure } from '../i18n/format';
  import Table from '../kit/Table.svelte';

  let { shops }: { shops: Schemas['StockElsewhere'][] } = $props();
</script>

<Table label={t('catalogue-stock')} headings={[t('chain-shop'), t('catalogue-stock')]}>
  {#each shops as { shop, stock, heard_at } (shop.id)}
    <tr>
      <th scope="row">{shop.name} <span class="muted small">{t('chain-as-of', { at: dateTime(heard_at) })}</span></th>
      <td><b>{figure(stock)}</b></td>
    </tr>
  {/each}
</Table>
