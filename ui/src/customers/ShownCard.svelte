<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import CancelMovement from './CancelMovement.svelte';
  import CardFace from './CardFace.svelte';
  import Movements from './Movements.svelte';

  let { code, onclose }: { code: string; onclose: () => void } = $props();
  let cancelling = $state.raw<Schemas['BalanceMovement']>();
  let showsMovements = $state(false);
  const found = remote(() => ask(api.GET('/v1/gift-cards/{code}', { params: { path: { code } } })));
</script>

<Dialog title={t(found.value?.is_voucher ? 'gift-voucher' : 'gift-title')} {onclose} wide>
  <Loaded from={found}>
    {#snippet children(card)}
      {const sale = $derived(card.movements.find(({ may_cancel }) => may_cancel))}
      {#if showsMovements}
        <Movements movements={card.movements} oncancel={(movement) => (cancelling = movement)} />
      {:else}
        <CardFace {card}>
          {#if card.movements.some(({ kind }) => kind === 'cancellation')}
            <p class="note warn">{t('gift-cancelled')}</p>
          {:else if Number(card.balance) === 0}
            <p class="note warn">{t('gift-spent')}</p>
          {/if}
          {#if sale}
            <button class="button danger" onclick={() => (cancelling = sale)}>{t('movement-undo-card')}</button>
          {/if}
        </CardFace>
      {/if}
      <div class="actions">
        <button class="button" aria-pressed={showsMovements} onclick={() => (showsMovements = !showsMovements)}>
          {t('account-tab-movements')}
        </button>
        <button class="button primary" onclick={onclose} {@attach (button) => button.focus()}>
          {t('common-done')}
        </button>
      </div>
    {/snippet}
  </Loaded>
</Dialog>

{#if cancelling}<CancelMovement movement={cancelling} onclose={() => (cancelling = undefined)} />{/if}
