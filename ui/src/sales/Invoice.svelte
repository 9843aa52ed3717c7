<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId, Refusal, type Schemas, type Transaction } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import CustomerFields from '../regime/CustomerFields.svelte';

  let { sale, onclose }: { sale: Transaction; onclose: () => void } = $props();
  // As it was when the dialog opened: a repeat after a lost answer must not turn into a replacement.
  const { id, may_replace_invoice: replaces, document, customer: named } = untrack(() => sale);
  let customer = $state<Schemas['Customer']>({ tax_id: '', ...named });

  async function issue() {
    const invoiced = await ask(
      replaces
        ? api.POST('/v1/transactions/{id}/replace-invoice', {
            params: { path: { id }, query: { document: document.id } },
            body: customer,
          })
        : api.POST('/v1/transactions/{id}/invoice', { ...byId(id), body: customer }),
    );
    if (invoiced.document.id === document.id) throw new Refusal(t('documents-unchanged'), 'unchanged');
    onclose();
  }
</script>

<Dialog
  title={t(replaces ? 'documents-replacing-title' : 'documents-invoicing-title', { number: document.number })}
  {onclose}
>
  <Form submit={t('documents-issue')} done={t('documents-invoiced')} onsubmit={issue}>
    <p class="muted">{t(replaces ? 'documents-replacing-hint' : 'documents-invoicing-hint')}</p>
    <CustomerFields bind:customer />
  </Form>
</Dialog>
