<script lang="ts">
  import { Plus } from '@lucide/svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import ShownCard from '../customers/ShownCard.svelte';
  import { t } from '../i18n';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import { shop } from '../shell/shop.svelte';
  import ReceiveTransfer from './ReceiveTransfer.svelte';
  import SendTransfer from './SendTransfer.svelte';
  import TransferList from './TransferList.svelte';

  let offset = $state(0);
  let sending = $state(false);
  let receiving = $state.raw<Schemas['Transfer']>();
  let shownVoucher = $state<string | null>();
  const transfers = remote(() => ask(api.GET('/v1/transfers', { params: { query: { offset } } })));
</script>

<div class="row">
  <p class="grow muted">{t('transfer-hint')}</p>
  <button class="button primary" onclick={() => (sending = true)}><Plus size={18} />{t('transfer-send')}</button>
</div>
<Loaded from={transfers}>
  {#snippet children(list)}
    <TransferList transfers={list.data}>
      {#snippet actions(transfer)}
        {const isForHere = $derived(transfer.to.id === shop.status?.account_id)}
        {#if transfer.voucher && isForHere}
          <button class="button" onclick={() => (shownVoucher = transfer.voucher)}>{t('gift-voucher')}</button>
        {:else if !transfer.received_at && isForHere}
          <button class="button" onclick={() => (receiving = transfer)}>{t('transfer-receive')}</button>
        {/if}
      {/snippet}
    </TransferList>
    <Pager {list} bind:offset />
  {/snippet}
</Loaded>

{#if sending}<SendTransfer onclose={() => (sending = false)} />{/if}
{#if receiving}<ReceiveTransfer transfer={receiving} onclose={() => (receiving = undefined)} />{/if}
{#if shownVoucher}<ShownCard code={shownVoucher} onclose={() => (shownVoucher = undefined)} />{/if}
