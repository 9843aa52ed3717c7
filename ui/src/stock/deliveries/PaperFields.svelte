<script lang="ts">
  import { Plus } from '@lucide/svelte';
  import SupplierSelect from '../../catalogue/SupplierSelect.svelte';
  import { t } from '../../i18n';

  interface Props {
    supplierId: string;
    reference: string;
    onnewsupplier: () => void;
  }
  let { supplierId = $bindable(), reference = $bindable(), onnewsupplier }: Props = $props();
</script>

<div class="row">
  <div class="grow"><SupplierSelect bind:value={supplierId} /></div>
  <button type="button" class="button" onclick={onnewsupplier}><Plus size={18} />{t('supplier-new')}</button>
</div>
<label class="field"><span>{t('delivery-reference')}</span><input bind:value={reference} maxlength="200" /></label>

<style>
  .row {
    align-items: end;
  }
</style>
