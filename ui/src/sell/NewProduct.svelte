<script lang="ts">
  import type { Schemas } from '../api/client';
  import QuickProduct from '../catalogue/QuickProduct.svelte';
  import { t } from '../i18n';
  import { till } from './till.svelte';

  let { item, onclose }: { item: Schemas['ItemRequest']; onclose: () => void } = $props();

  function sell() {
    const scanned = item;
    onclose();
    void till.report(till.add(scanned));
  }
</script>

<QuickProduct barcode={item.barcode ?? ''} submit={t('product-create')} onknown={sell} {onclose} />
