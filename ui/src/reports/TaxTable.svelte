<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { money, percent } from '../i18n/format';

  let { rates, total }: { rates: Schemas['Figure'][]; total: Schemas['Figure'] } = $props();
</script>

<section class="card">
  <h3>{t('reports-tax-rates')}</h3>
  <table class="figure" aria-label={t('reports-tax-rates')}>
    <thead class="muted small">
      <tr><th>{t('reports-rate')}</th><th>{t('reports-with-tax')}</th><th>{t('reports-tax')}</th></tr>
    </thead>
    <tbody>
      {#each rates as { key, amount, tax } (key)}
        <tr><th scope="row">{percent(key)}</th><td>{money(amount)}</td><td>{money(tax)}</td></tr>
      {/each}
    </tbody>
    <tfoot>
      <tr><th scope="row">{t('reports-total')}</th><td>{money(total.amount)}</td><td>{money(total.tax)}</td></tr>
    </tfoot>
  </table>
</section>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th,
  td {
    padding: 9px 0;
    font-weight: inherit;
    text-align: right;
  }
  th:first-child {
    text-align: left;
  }
  tbody tr,
  tfoot tr {
    border-top: 1px solid var(--line);
  }
  tfoot {
    font-weight: 700;
  }
</style>
