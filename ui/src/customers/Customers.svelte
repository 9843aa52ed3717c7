<script lang="ts">
  import { Gift, HandCoins, SearchX, UserPlus, Users } from '@lucide/svelte';
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import { go, route } from '../shell/route.svelte';
  import { shop } from '../shell/shop.svelte';
  import { mayManage } from '../staff/session';
  import Account from './Account.svelte';
  import CustomerList from './CustomerList.svelte';
  import EditCustomer from './EditCustomer.svelte';
  import Export from './Export.svelte';
  import GiftCard from './GiftCard.svelte';
  import Import from './Import.svelte';
  import Totals from './Totals.svelte';

  let search = $state('');
  let owing = $state(false);
  let open = $state<'add' | 'card'>();
  const query = $derived({ search, owing });
  // Another search starts again at the first page.
  let offset = $derived(query && 0);
  const customers = remote(() => ask(api.GET('/v1/customers', { params: { query: { ...query, offset } } })));
  const onclose = () => (open = undefined);

  function show({ id }: { id: string }) {
    onclose();
    go(`customers/${id}`);
  }
</script>

<div class="page stack">
  <div class="row wrap">
    <h1 class="grow">{t('nav-customers')}</h1>
    {#if shop.status?.uses.gift_cards}
      <button class="button" onclick={() => (open = 'card')}><Gift size={18} />{t('gift-look-up')}</button>
    {/if}
    {#if mayManage()}<Import /><Export />{/if}
    <button class="button primary" onclick={() => (open = 'add')}><UserPlus size={18} />{t('customers-add')}</button>
  </div>
  {#if mayManage()}<Totals />{/if}
  <div class="row">
    <div class="grow">
      <input
        type="search"
        bind:value={search}
        maxlength="200"
        placeholder={t('customers-find')}
        aria-label={t('customers-find')}
        {@attach (field) => field.focus()}
      />
    </div>
    <button class="button" aria-pressed={owing} onclick={() => (owing = !owing)}>{t('customers-owing')}</button>
  </div>
  <Loaded from={customers}>
    {#snippet children(list)}
      {#if list.data.length > 0}
        <CustomerList customers={list.data} onpick={show} />
      {:else}
        <div class="card flush">
          {#if search}
            <Empty icon={SearchX} title={t('customers-no-match')} hint={t('customers-no-match-hint')} />
          {:else if owing}
            <Empty icon={HandCoins} title={t('customers-no-debtors')} hint={t('customers-no-debtors-hint')} />
          {:else}
            <Empty icon={Users} title={t('customers-none')} hint={t('customers-none-hint')} />
          {/if}
        </div>
      {/if}
      <Pager {list} bind:offset />
    {/snippet}
  </Loaded>
</div>

{#if route.detail}
  {#key route.detail}<Account id={route.detail} onclose={() => go('customers')} />{/key}
{:else if open === 'add'}
  <EditCustomer sought={search} onsaved={show} {onclose} />
{:else if open === 'card'}
  <GiftCard {onclose} />
{/if}
