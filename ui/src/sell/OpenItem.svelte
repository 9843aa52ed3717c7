<script lang="ts">
  import { t } from '../i18n';
  import NumberField from '../kit/NumberField.svelte';
  import NumberPrompt from '../kit/NumberPrompt.svelte';
  import { till } from './till.svelte';

  let { onclose }: { onclose: () => void } = $props();
  let description = $state('');
  let tax = $state('');
  const add = (price: string) => till.add({ description, unit_price: price, tax_percent: tax });
</script>

<NumberPrompt title={t('sell-open-item')} label={t('product-price')} kind="money" onenter={add} {onclose}>
  <div class="fields">
    <label class="field"><span>{t('product-description')}</span><input bind:value={description} required /></label>
    <NumberField label={t('product-tax')} kind="rate" bind:value={tax} required />
  </div>
</NumberPrompt>
