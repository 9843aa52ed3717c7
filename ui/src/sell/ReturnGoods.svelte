<script lang="ts">
  import type { Schemas } from '../api/client';
  import { spaced, standingOf } from '../customers/wording';
  import { t } from '../i18n';
  import { decimal, money } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { shop } from '../shell/shop.svelte';
  import { till } from './till.svelte';

  let { onclose }: { onclose: () => void } = $props();
  /** As the cashier saw it. */
  const basket = till.basket;
  let credit = $state.raw<Schemas['StoreCredit']>();

  async function takeBack(basketId: string) {
    credit = await till.returnGoods(basketId);
  }
</script>

<!-- Keyed, so that the answer is a dialog of its own, which a second tap cannot close. -->
{#key credit}
  <Dialog title={t('takeback-title')} {onclose}>
    {#if credit}
      {const { amount, customer, gift_card } = $derived(credit)}
      <p class="note good" role="status" tabindex="-1" data-first>
        {customer
          ? t('takeback-credited', { amount: money(amount), name: customer.name })
          : t('takeback-on-voucher', { amount: money(amount) })}
      </p>
      {#if customer}<p>{standingOf(customer.balance).words}</p>{/if}
      {#if gift_card}
        <p class="figure code">{spaced(gift_card.code)}</p>
        <p class="muted">{t(shop.status?.printer.condition ? 'gift-hand-over' : 'gift-copy-code')}</p>
      {/if}
      <div class="actions">
        {#if gift_card}
          <button class="button" onclick={() => till.open({ kind: 'giftCard', code: gift_card.code })}>
            {t('takeback-show-voucher')}
          </button>
        {/if}
        <button class="button primary" onclick={onclose}>{t('common-ok')}</button>
      </div>
    {:else if !basket?.lines.length}
      <p>{t('takeback-how')}</p>
      <div class="actions"><button class="button primary" onclick={onclose}>{t('common-ok')}</button></div>
    {:else}
      <Form submit={t('takeback-confirm', { amount: money(basket.total) })} onsubmit={() => takeBack(basket.id)}>
        <ul>
          {#each basket.lines as line, at (at)}
            <li class="row">
              <span class="grow">{decimal(line.quantity)} × {line.description}</span>
              <span class="figure">{money(line.total)}</span>
            </li>
          {/each}
        </ul>
        <p class="note warn">
          {basket.account ? t('takeback-to-customer', { name: basket.account.name }) : t('takeback-to-voucher')}
        </p>
      </Form>
    {/if}
  </Dialog>
{/key}

<style>
  .code {
    font-size: 24px;
    font-weight: 600;
  }
</style>
