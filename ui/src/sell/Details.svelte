<script lang="ts">
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { till } from './till.svelte';

  let { kind, onclose }: { kind: 'customer' | 'note'; onclose: () => void } = $props();
  let customer = $state({ name: '', tax_id: '', address: '', ...till.basket?.customer });
  let note = $state(till.basket?.note ?? '');
  const save = () => till.describe(kind === 'note' ? { note } : { customer }).then(onclose);
</script>

<Dialog title={t.sell[kind]} {onclose}>
  <Form submit={t.common.save} onsubmit={save}>
    {#if kind === 'note'}
      <label class="field"><span>{t.sell.noteHint}</span><input bind:value={note} /></label>
    {:else}
      <label class="field">
        <span>{t.shop.taxId}</span><input
          bind:value={customer.tax_id}
          required={customer.name !== '' || customer.address !== ''}
        />
      </label>
      <label class="field"><span>{t.common.name}</span><input bind:value={customer.name} /></label>
      <label class="field">
        <span>{t.regime.optional(t.shop.address)}</span><input bind:value={customer.address} />
      </label>
    {/if}
  </Form>
</Dialog>
