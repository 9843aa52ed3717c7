<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import { decimal } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { nearPrice, rulesOf } from '../kit/number-kinds';
  import NumberField from '../kit/NumberField.svelte';
  import { mayManage } from '../staff/session';
  import { LOSS_REASONS } from './losses';
  import StockHistory from './StockHistory.svelte';

  const KINDS = ['receipt', 'count', 'loss', 'adjustment'] as const;

  let { product, onclose }: { product: Schemas['Product']; onclose: () => void } = $props();
  let stock = $derived(product.stock);
  let kind = $state<Schemas['MovementKind']>('receipt');
  let quantity = $state('');
  let cost = $state('');
  let reason = $state<Schemas['LossReason']>('damaged');
  let note = $state('');
  let offset = $state(0);
  const numberKind = $derived(product.by_weight ? 'stockWeight' : 'stockUnits');
  const smallest = $derived(product.by_weight ? 0.001 : 1);
  const least = $derived({ receipt: smallest, count: 0, loss: smallest, adjustment: -rulesOf(numberKind).most }[kind]);

  /** Taking off more than is there is more likely a slip. */
  const usual = $derived(
    Number(quantity) < 0 || kind === 'loss' ? Math.max(Number(stock), 1) : rulesOf(numberKind).usual,
  );

  async function record() {
    const body = {
      kind,
      quantity,
      note,
      reason: kind === 'loss' ? reason : undefined,
      unit_cost: (kind === 'receipt' && cost) || undefined,
    };
    ({ stock } = await ask(api.POST('/v1/products/{id}/stock', { ...byId(product.id), body })));
    [quantity, cost, note, offset] = ['', '', '', 0];
  }
</script>

<Dialog title={t('stock-title', { name: product.name })} {onclose} wide>
  <Form submit={t('stock-record')} onsubmit={record}>
    <div class="row wrap" role="group" aria-label={t('stock-what-happened')}>
      {#each KINDS as option (option)}
        <button type="button" class="button grow" aria-pressed={kind === option} onclick={() => (kind = option)}>
          {t(`stock-kind-${option}`)}
        </button>
      {/each}
    </div>
    <div class="fields">
      <!-- A decimal keyboard has no minus. -->
      <NumberField
        label={t(`stock-quantity-${kind}`)}
        kind={numberKind}
        bounds={{ least, usual, replaces: kind === 'count' }}
        inputmode={kind === 'adjustment' ? 'text' : 'decimal'}
        required
        bind:value={quantity}
      />
      {#if kind === 'loss'}
        <label class="field">
          <span>{t('stock-reason')}</span>
          <select bind:value={reason}>
            {#each LOSS_REASONS as option (option)}<option value={option}>{t(`stock-reason-${option}`)}</option>{/each}
          </select>
        </label>
      {:else if kind === 'receipt' && mayManage()}
        <NumberField
          label={product.by_weight ? t('room-kilo-cost') : t('room-unit-cost')}
          kind="cost"
          bounds={nearPrice(product.cost ?? '')}
          bind:value={cost}
        />
      {/if}
      <label class="field"><span>{t('stock-note')}</span><input bind:value={note} maxlength="500" /></label>
    </div>
    {#snippet others()}
      <p class="grow row" role="status">
        <span class="muted">{t('stock-now')}</span> <b class="figure now">{decimal(stock)}</b>
      </p>
    {/snippet}
  </Form>
  <StockHistory id={product.id} bind:offset />
</Dialog>

<style>
  .now {
    font-size: 24px;
  }
</style>
