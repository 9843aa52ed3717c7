<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { standingOf } from './wording';

  interface Props {
    customer: Schemas['ListedCustomer'];
    onerased: () => void;
    onclose: () => void;
  }
  let { customer, onerased, onclose }: Props = $props();
  const erase = () => ask(api.DELETE('/v1/customers/{id}', byId(customer.id))).then(onerased);
</script>

<Dialog title={t('erase-title', { name: customer.name })} {onclose}>
  {#if Number(customer.balance) === 0}
    <Form submit={t('erase-confirm')} done={t('erase-done')} onsubmit={erase}>
      <p>{t('erase-goes')}</p>
      <p>{t('erase-stays')}</p>
      <p class="note bad">{t('erase-final')}</p>
      {#snippet others()}
        <button type="button" class="button" data-first onclick={onclose}>{t('erase-keep')}</button>
      {/snippet}
    </Form>
  {:else}
    <p class="note warn">{standingOf(customer.balance).words}. {t('erase-settle-first')}</p>
    <div class="actions"><button class="button primary" onclick={onclose}>{t('common-ok')}</button></div>
  {/if}
</Dialog>
