<script lang="ts">
  import { Banknote, CreditCard } from '@lucide/svelte';
  import { api, ask, refusal, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Keypad from '../kit/Keypad.svelte';
  import { till, type Payment } from './till.svelte';

  let { basket, onclose }: { basket: Schemas['Basket']; onclose: () => void } = $props();
  let received = $state('');
  let error = $state('');

  const cash = $derived<Payment>({ method: 'cash', amount: received.trim() || basket.cash_due });
  const tendered = remote(() => ask(api.POST('/v1/basket/tender', { body: { payments: [cash] } })));

  function pay(payment: Payment) {
    error = '';
    till.pay(basket.id, [payment]).catch((thrown) => (error = refusal(thrown).message));
  }

  const payByCard = () => pay({ method: 'card', amount: basket.total });

  function payInCash(event: SubmitEvent) {
    event.preventDefault();
    pay(cash);
  }
</script>

<svelte:window onkeydown={(event) => event.key === 'F8' && payByCard()} />

<Dialog title={t.pay.title} {onclose} locked={till.paying} wide>
  <form onsubmit={payInCash} aria-busy={till.paying}>
    <div class="sums">
      <p class="muted">{t.pay.toPay}</p>
      <p class="due figure">{money(basket.total)}</p>
      <div class="quick" role="group" aria-label={t.pay.quick}>
        {#each [basket.cash_due, ...basket.quick_amounts] as amount, at (amount)}
          <button type="button" class="button figure" onclick={() => pay({ method: 'cash', amount })}>
            {at === 0 ? t.pay.exact : money(amount)}
          </button>
        {/each}
      </div>
      <div class="verdict">
        {#if till.paying}
          <p class="note plain" role="status">{t.pay.stamping}</p>
        {:else if error}
          <p class="note bad" role="alert">{error}</p>
        {:else if received && tendered.value && !tendered.error}
          {const { change, short } = $derived(tendered.value)}
          <p class="note row {short ? 'warn' : 'good'}">
            <span class="grow">{short ? t.pay.short : t.pay.change}</span>
            <b class="figure">{money(short ?? change ?? '0')}</b>
          </p>
        {/if}
      </div>
    </div>
    <Keypad
      label={t.pay.received}
      placeholder={basket.cash_due}
      bind:value={() => received, (typed) => ([received, error] = [typed, ''])}
    />
    <button type="button" class="button large" onclick={payByCard}><CreditCard />{t.methods.card} <kbd>F8</kbd></button>
    <button class="button large primary"><Banknote />{t.methods.cash} <kbd>Enter</kbd></button>
  </form>
</Dialog>

<style>
  form {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 16px 20px;
  }
  form[aria-busy='true'] button {
    opacity: 0.45;
  }
  .sums {
    display: flex;
    flex-direction: column;
  }
  .due {
    font-size: 48px;
    font-weight: 700;
    letter-spacing: -0.03em;
    line-height: 1.15;
  }
  .quick {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
    margin-top: 14px;
  }
  .quick .button {
    height: 60px;
    font-size: 17px;
  }
  .verdict {
    display: grid;
    min-height: 60px;
    margin-top: auto;
  }
  .verdict p {
    align-content: center;
  }
  b {
    font-size: 24px;
  }
</style>
