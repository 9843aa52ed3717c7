<script lang="ts">
  import { SearchX, UserPlus, Users } from '@lucide/svelte';
  import { api, ask, byId } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import CustomerList from '../customers/CustomerList.svelte';
  import EditCustomer from '../customers/EditCustomer.svelte';
  import Erase from '../customers/Erase.svelte';
  import { nameOf, standingOf } from '../customers/wording';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import { go, route } from '../shell/route.svelte';

  let { directs }: { directs: boolean } = $props();
  let search = $state('');
  let open = $state<'add' | 'edit' | 'erase'>();
  // Another search starts again at the first page.
  let offset = $derived(search.length && 0);
  const customers = remote(() => ask(api.GET('/v1/customers', { params: { query: { search, offset } } })));
  const chosen = remote(async () => route.detail && ask(api.GET('/v1/customers/{id}', byId(route.detail))));

  function close() {
    open = undefined;
    go('customers');
  }
</script>

<div class="page stack">
  <div class="row">
    <h1 class="grow">{t('nav-customers')}</h1>
    {#if directs}
      <button class="button primary" onclick={() => (open = 'add')}><UserPlus size={18} />{t('customers-add')}</button>
    {/if}
  </div>
  <p class="muted">{t('office-customers-hint')}</p>
  <input
    type="search"
    bind:value={search}
    maxlength="200"
    placeholder={t('customers-find')}
    aria-label={t('customers-find')}
  />
  <Loaded from={customers}>
    {#snippet children(list)}
      {#if list.data.length > 0}
        <CustomerList customers={list.data} onpick={({ id }) => go(`customers/${id}`)} />
      {:else if search}
        <div class="card">
          <Empty icon={SearchX} title={t('customers-no-match')} hint={t('customers-no-match-hint')} />
        </div>
      {:else}
        <div class="card"><Empty icon={Users} title={t('customers-none')} hint={t('customers-none-hint')} /></div>
      {/if}
      <Pager {list} bind:offset />
    {/snippet}
  </Loaded>
</div>

{#if open === 'add'}
  <EditCustomer sought={search} onsaved={close} onclose={close} />
{:else if chosen.value && chosen.value.id === route.detail}
  {const customer = $derived(chosen.value)}
  {#if open === 'edit'}
    <EditCustomer {customer} onsaved={close} onclose={close} />
  {:else if open === 'erase'}
    <Erase {customer} onerased={close} onclose={close} />
  {:else}
    {const { tone, words } = $derived(standingOf(customer.balance))}
    <Dialog title={nameOf(customer)} onclose={close}>
      <p class="muted">
        {[customer.phone, customer.email, customer.tax_id, customer.address].filter(Boolean).join(' · ')}
      </p>
      <p class="note {tone}">{words}</p>
      {#if directs && !customer.erased}
        <div class="actions">
          <button class="button quiet danger" onclick={() => (open = 'erase')}>{t('erase-action')}</button>
          <button class="button primary" onclick={() => (open = 'edit')}>{t('customers-edit')}</button>
        </div>
      {/if}
    </Dialog>
  {/if}
{/if}
