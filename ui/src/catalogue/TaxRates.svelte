<script lang="ts">
  import { Percent } from '@lucide/svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { onCatalogueChange, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { percent } from '../i18n/format';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import NumberField from '../kit/NumberField.svelte';
  import BulkDialog from './BulkDialog.svelte';
  import BulkProfile from './BulkProfile.svelte';

  let { profiles }: { profiles?: string[] } = $props();
  let changing = $state.raw<Schemas['TaxRate']>();
  let typed = $state('');
  const rates = remote(() => ask(api.GET('/v1/tax-rates')), onCatalogueChange);
</script>

<Loaded from={rates}>
  {#snippet children({ data })}
    <ul class="card flush divided">
      {#each data as rate (rate.percent)}
        <li class="row">
          <div class="grow">
            <b class="figure">{percent(rate.percent)}</b>
            <p class="muted small">{t('catalogue-products', { count: rate.products })}</p>
          </div>
          {#if profiles}
            <BulkProfile
              name={percent(rate.percent)}
              count={rate.products}
              those={{ with_tax_percent: rate.percent }}
              {profiles}
            />
          {/if}
          <button class="button" onclick={() => ([changing, typed] = [rate, ''])}>
            {t('catalogue-groups-change-rate')}
          </button>
        </li>
      {:else}
        <li>
          <Empty icon={Percent} title={t('catalogue-groups-no-rates')} hint={t('catalogue-groups-no-rates-hint')} />
        </li>
      {/each}
    </ul>
  {/snippet}
</Loaded>

{#if changing}
  <BulkDialog
    title="{t('catalogue-groups-change-rate')}: {percent(changing.percent)}"
    count={changing.products}
    body={{ with_tax_percent: changing.percent, tax_percent: typed }}
    onclose={() => (changing = undefined)}
  >
    <NumberField label={t('catalogue-groups-new-rate')} kind="rate" bind:value={typed} required />
    <p class="muted">{t('catalogue-groups-rate-hint')}</p>
  </BulkDialog>
{/if}
