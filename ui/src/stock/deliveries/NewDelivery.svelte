<script lang="ts">
  import { api, ask } from '../../api/client';
  import { once, remote } from '../../api/remote.svelte';
  import { contentOf } from '../../catalogue/chosen-file';
  import FilePicker from '../../catalogue/FilePicker.svelte';
  import { t } from '../../i18n';
  import Dialog from '../../kit/Dialog.svelte';
  import Form from '../../kit/Form.svelte';
  import { go } from '../../shell/route.svelte';
  import SupplierDialog from '../SupplierDialog.svelte';
  import PaperFields from './PaperFields.svelte';

  let { onclose }: { onclose: () => void } = $props();
  let supplierId = $state('');
  let reference = $state('');
  let file = $state.raw<File>();
  let addingSupplier = $state(false);

  const regime = remote(() => ask(api.GET('/v1/regime')), once);
  const invoices = $derived(Boolean(regime.value?.supplier_invoice));

  async function start() {
    const paper = { supplier_id: supplierId || undefined, reference };
    const { id } = file
      ? await ask(api.POST('/v1/goods-receipts/file', { body: { ...paper, file: await contentOf(file) } }))
      : await ask(api.POST('/v1/goods-receipts', { body: { ...paper, draft: true } }));
    go(`stock/deliveries/${id}`);
  }
</script>

<Dialog title={t('delivery-new')} {onclose}>
  <Form submit={file ? t('delivery-read-file') : t('delivery-start')} onsubmit={start}>
    <PaperFields bind:supplierId bind:reference onnewsupplier={() => (addingSupplier = true)} />
    <FilePicker
      chosen={file?.name}
      hint={invoices ? t('delivery-invoice-hint') : t('delivery-file-hint')}
      {invoices}
      small
      onchoose={(chosen) => (file = chosen)}
    />
  </Form>
</Dialog>

{#if addingSupplier}
  <SupplierDialog onsaved={({ id }) => (supplierId = id)} onclose={() => (addingSupplier = false)} />
{/if}
