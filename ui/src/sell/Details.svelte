<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import CustomerFields from '../regime/CustomerFields.svelte';
  import { shop } from '../shell/shop.svelte';
  import { till } from './till.svelte';

  let { kind, onclose }: { kind: 'customer' | 'note'; onclose: () => void } = $props();
  let customer = $state<Schemas['Customer']>({ tax_id: '', ...till.basket?.customer });
  let note = $state(till.basket?.note ?? '');
  const save = () => till.describe(kind === 'note' ? { note } : { customer }).then(onclose);
</script>

<Dialog title={t(kind === 'note' ? 'sell-note' : 'sell-customer')} {onclose}>
  <Form submit={t('common-save')} onsubmit={save}>
    {#if kind === 'note'}
      <label class="field"><span>{t('sell-note-hint')}</span><input bind:value={note} /></label>
    {:else}
      <CustomerFields bind:customer mayStayBlank />
    {/if}
    {#snippet others()}
      {#if kind === 'customer' && shop.status?.uses.customers}
        <button
          type="button"
          class="button"
          onclick={() => till.open({ kind: till.basket?.account ? 'basketCustomer' : 'pickCustomer' })}
        >
          {t('buyer-from-list')}
        </button>
      {/if}
    {/snippet}
  </Form>
</Dialog>
