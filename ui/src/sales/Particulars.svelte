<script lang="ts">
  import { api, ask, byId, type Transaction } from '../api/client';
  import { isOffice } from '../api/host';
  import { remote } from '../api/remote.svelte';
  import { nameOf, unsigned } from '../customers/wording';
  import { t } from '../i18n';

  let { sale }: { sale: Transaction } = $props();
  const customerId = $derived(sale.customer_id);
  const customer = remote(async () => (customerId ? ask(api.GET('/v1/customers/{id}', byId(customerId))) : undefined));
  // A shop's own customers are not the office's.
  const namesCustomer = $derived(isOffice ? customer.value : customerId);
  const marked = $derived(sale.items.filter(({ note, savings }) => note || savings.length > 0));
</script>

{#if namesCustomer || sale.note || marked.length > 0}
  <ul class="card flush divided" aria-label={t('sales-particulars')}>
    {#if namesCustomer}
      <li class="row">
        <p class="grow">
          <span class="muted">{t('customers-one')}</span> <b>{customer.value && nameOf(customer.value)}</b>
        </p>
        <a class="button" href="#/customers/{customerId}">{t('sales-open-account')}</a>
      </li>
    {/if}
    {#if sale.note}<li><span class="muted">{t('customers-note')}</span> {sale.note}</li>{/if}
    {#each marked as { description, note, savings }, at (at)}
      <li>
        <b>{description}</b>
        {#if note}<p class="muted">{note}</p>{/if}
        {#each savings as { offer, amount }, place (place)}
          <p class="muted">{t('sales-saved', { offer, amount: unsigned(amount) })}</p>
        {/each}
      </li>
    {/each}
  </ul>
{/if}

<style>
  .divided > li {
    padding-block: 8px;
  }
</style>
