<script lang="ts">
  import { isOffice } from '../api/host';
  import { t } from '../i18n';
  import NumberField from '../kit/NumberField.svelte';
  import type { fieldsOf } from './product-form';
  import SupplierSelect from './SupplierSelect.svelte';

  let { product = $bindable(), isManaged }: { product: ReturnType<typeof fieldsOf>; isManaged: boolean } = $props();
</script>

<div class="fields">
  {#if !isOffice}
    <NumberField
      label={product.by_weight ? t('room-kilo-cost') : t('room-unit-cost')}
      kind="cost"
      bind:value={product.cost}
    />
    <SupplierSelect bind:value={product.supplier_id} />
    <label class="field">
      <span>{t('import-role-supplier_code')}</span><input bind:value={product.supplier_code} maxlength="64" />
    </label>
    <NumberField
      label={t('import-role-full_stock')}
      kind={product.by_weight ? 'stockWeight' : 'stockUnits'}
      disabled={!product.tracks_stock}
      bind:value={product.full_stock}
    />
  {/if}
  {#if !product.by_weight}
    <label class="field">
      <span>{t('catalogue-edit-contents')}</span><input
        bind:value={product.contents}
        placeholder="500 g, 6 x 330 ml"
        disabled={isManaged}
        maxlength="64"
      />
    </label>
  {/if}
</div>
