<script lang="ts">
  import { ask } from '../api/client';
  import { t } from '../i18n';
  import MonthArchive from '../reports/MonthArchive.svelte';
  import Reports from '../reports/Reports.svelte';
  import { office, type ChainShop } from './client';
  import { scope } from './scope.svelte';
  import TakingsByShop from './TakingsByShop.svelte';

  let { shops }: { shops: ChainShop[] } = $props();
  const inScope = $derived(shops.filter(({ id }) => !scope.shopId || id === scope.shopId));

  const taxpayers = $derived([...new Set(shops.map(({ taxpayer }) => taxpayer))]);
  const firstTaxpayer = $derived(inScope[0]?.taxpayer);
  let taxpayer = $derived(firstTaxpayer);
  const load = (month: string) =>
    ask(office.GET('/v1/archive', { params: { query: { month, tax_id: taxpayer } }, parseAs: 'blob' }));
</script>

<Reports isLive={inScope.some(({ environment }) => environment === 'production')}>
  {#snippet files(today)}
    <MonthArchive {today} {load} {taxpayer}>
      <label class="field">
        <span>{t('office-taxpayer')}</span>
        <select bind:value={taxpayer}>
          {#each taxpayers as value (value)}
            {const [first, ...others] = $derived(shops.filter(({ taxpayer }) => taxpayer === value))}
            <option {value}>
              {first?.tax_id} · {first?.name}{others.length > 0 ? ` + ${others.length}` : ''}
            </option>
          {/each}
        </select>
      </label>
    </MonthArchive>
  {/snippet}
  {#snippet more(query)}<TakingsByShop {query} />{/snippet}
</Reports>
