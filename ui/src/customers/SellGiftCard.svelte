<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import { decimal, money } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import Keypad from '../kit/Keypad.svelte';
  import NumberField from '../kit/NumberField.svelte';
  import type { Tender } from '../sell/tenders';
  import { shop } from '../shell/shop.svelte';
  import CardFace from './CardFace.svelte';
  import TakeMoney from './TakeMoney.svelte';

  /** No customer hands over this much more than is due. */
  const LARGEST_NOTE = 500;

  let { onclose }: { onclose: () => void } = $props();
  let amount = $state('');
  let isPaying = $state(false);
  let tender = $state<Tender>({ method: 'cash' });
  let received = $state('');
  let reference = $state('');
  /** The answer holds the only copy of the code that a shop without a printer gets. */
  let busy = $state(false);
  let sold = $state.raw<Schemas['GiftCard']>();
  const inCash = $derived(tender.method === 'cash');

  async function sell() {
    const payment = inCash
      ? { ...tender, amount: received || amount }
      : { ...tender, amount, reference: reference || undefined };
    const body = { amount, payments: [payment] };
    busy = true;
    sold = await ask(api.POST('/v1/gift-cards', { body })).finally(() => (busy = false));
  }
</script>

{#snippet cash()}
  <NumberField
    label={t('gift-received')}
    kind="money"
    bounds={{ usual: Number(amount) + LARGEST_NOTE }}
    inputmode="none"
    placeholder={decimal(amount)}
    bind:value={received}
  />
{/snippet}

{#if sold}
  <Dialog title={t('gift-sold')} {onclose} wide>
    <CardFace card={sold}>
      {#if sold.change && Number(sold.change) > 0}
        <p class="note good change" role="status">{t('gift-change', { amount: money(sold.change) })}</p>
      {/if}
      <p class="note plain">{t(shop.status?.printer.condition ? 'gift-hand-over' : 'gift-copy-code')}</p>
    </CardFace>
    <div class="actions"><button class="button primary" onclick={onclose}>{t('common-done')}</button></div>
  </Dialog>
{:else if isPaying}
  <Dialog title={t('gift-sell')} {onclose} locked={busy} wide>
    <Form submit={t('gift-sell-confirm')} onsubmit={sell}>
      <TakeMoney label={t('gift-to-pay')} due={amount} entry={inCash ? cash : undefined} bind:tender bind:reference />
      {#snippet others()}
        <button type="button" class="button" disabled={busy} onclick={() => ([isPaying, received] = [false, ''])}>
          {t('gift-other-amount')}
        </button>
      {/snippet}
    </Form>
  </Dialog>
{:else}
  <Dialog title={t('gift-sell')} {onclose}>
    <Form submit={t('gift-go-on')} onsubmit={async () => (isPaying = true)}>
      <Keypad>
        <NumberField
          label={t('gift-amount')}
          kind="money"
          bounds={{ least: 0.01, usual: 500 }}
          inputmode="none"
          required
          bind:value={amount}
        />
      </Keypad>
    </Form>
  </Dialog>
{/if}

<style>
  .change {
    font-size: 22px;
    font-weight: 700;
  }
</style>
