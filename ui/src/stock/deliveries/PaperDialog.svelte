<script lang="ts">
  import { api, ask, byId, type Schemas } from '../../api/client';
  import { t } from '../../i18n';
  import Dialog from '../../kit/Dialog.svelte';
  import { draft } from '../../kit/draft.svelte';
  import Form from '../../kit/Form.svelte';
  import SupplierDialog from '../SupplierDialog.svelte';
  import PaperFields from './PaperFields.svelte';

  let { receipt, onclose }: { receipt: Schemas['GoodsReceipt']; onclose: () => void } = $props();
  let addingSupplier = $state(false);
  const stored = $derived({ supplierId: receipt.supplier?.id ?? '', reference: receipt.reference });
  const form = draft(() => stored);
  const paper = $derived(form.values ?? stored);

  async function send({ supplierId, reference }: Partial<typeof stored>) {
    const body = { supplier_id: supplierId === '' ? null : supplierId, reference };
    await ask(api.PATCH('/v1/goods-receipts/{id}', { ...byId(receipt.id), body }));
  }
</script>

<Dialog title={t('delivery-paper')} {onclose}>
  <Form submit={t('common-save')} onsubmit={() => form.save(send).then(onclose)}>
    <PaperFields
      bind:supplierId={paper.supplierId}
      bind:reference={paper.reference}
      onnewsupplier={() => (addingSupplier = true)}
    />
  </Form>
</Dialog>

{#if addingSupplier}
  <SupplierDialog onsaved={({ id }) => (paper.supplierId = id)} onclose={() => (addingSupplier = false)} />
{/if}
