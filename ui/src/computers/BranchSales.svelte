<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { dateTime, money } from '../i18n/format';
  import Table from '../kit/Table.svelte';

  let { count, sales }: Schemas['Branch'] = $props();
  const title = $derived(t('branch-sales', { count }));
</script>

{#if count > 0}
  <details>
    <summary>{title}</summary>
    <div class="stack">
      <p class="muted small">{t('branch-sales-hint')}</p>
      <Table label={title} headings={[t('branch-number'), t('branch-when'), t('branch-total')]}>
        {#each sales as { number, sold_at, total }, at (at)}
          <tr>
            <td>{number}</td>
            <td>{dateTime(sold_at)}</td>
            <td>{money(total)}</td>
          </tr>
        {/each}
      </Table>
      {#if sales.length < count}<p class="muted small">{t('branch-only-first', { shown: sales.length })}</p>{/if}
    </div>
  </details>
{/if}
