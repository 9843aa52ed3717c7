<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId, type Transaction } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';

  let { sale, onclose }: { sale: Transaction; onclose: () => void } = $props();
  const customer = $state(untrack(() => ({ tax_id: '', name: '', address: '', ...sale.customer })));
  const issue = () =>
    ask(api.POST('/v1/transactions/{id}/invoice', { ...byId(sale.id), body: customer })).then(onclose);
</script>

<Dialog title={t.documents.invoiceTitle(sale.document.number)} {onclose}>
  <Form submit={t.documents.issue} done={t.documents.invoiced} onsubmit={issue}>
    <p class="muted">{t.documents.invoiceHint}</p>
    <label class="field"><span>{t.shop.taxId}</span><input bind:value={customer.tax_id} required /></label>
    <label class="field"><span>{t.common.name}</span><input bind:value={customer.name} required /></label>
    <label class="field"><span>{t.shop.address}</span><input bind:value={customer.address} /></label>
  </Form>
</Dialog>
