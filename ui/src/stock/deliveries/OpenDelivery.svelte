<script lang="ts">
  import { ScanBarcode } from '@lucide/svelte';
  import { tick, untrack } from 'svelte';
  import { api, ask, byId, type Schemas } from '../../api/client';
  import { t } from '../../i18n';
  import { money } from '../../i18n/format';
  import Confirm from '../../kit/Confirm.svelte';
  import Empty from '../../kit/Empty.svelte';
  import Pager from '../../kit/Pager.svelte';
  import { showUnsavedCell } from '../../kit/unsaved';
  import { go } from '../../shell/route.svelte';
  import GoodsEntry from '../GoodsEntry.svelte';
  import Heading from '../Heading.svelte';
  import { Intake } from '../intake.svelte';
  import Missed from '../Missed.svelte';
  import { changeLine, inWorkingOrder, isUnsettled, needsUnits, titleOf } from './delivery';
  import DeliveryLine from './DeliveryLine.svelte';
  import MatchLine from './MatchLine.svelte';
  import NewProducts from './NewProducts.svelte';
  import PaperDialog from './PaperDialog.svelte';
  import Receive from './Receive.svelte';

  const PAGE = 50;

  let { receipt, reload }: { receipt: Schemas['GoodsReceipt']; reload: () => Promise<void> } = $props();
  let asking = $state.raw<'paper' | 'receive' | 'products' | { match: number } | { product: number }>();
  let lastScanned = $state<number>();
  let onlyUnsettled = $state(false);
  let offset = $state(0);

  const id = untrack(() => receipt.id);
  const intake = new Intake(id, async (body) => {
    const { number, product } = await ask(api.POST('/v1/goods-receipts/{id}/lines', { ...byId(id), body }));
    [lastScanned, offset, onlyUnsettled] = [number, 0, false];
    return product ? { product, setQuantity: (quantity) => changeLine(id, number, { quantity }) } : undefined;
  });

  const unsettled = $derived(receipt.lines.filter(isUnsettled));
  const unknown = $derived(unsettled.filter((line) => !line.product && !needsUnits(line)).length);
  const lines = $derived(
    inWorkingOrder(onlyUnsettled && unsettled.length > 0 ? unsettled : receipt.lines, lastScanned),
  );
  const lineOf = (number: number) => receipt.lines.find((line) => line.number === number);
  const close = () => (asking = undefined);

  async function review() {
    await intake.settled();
    await reload();
    await tick();
    if (showUnsavedCell()) return;
    if (unsettled.length > 0) [onlyUnsettled, offset] = [true, 0];
    asking = 'receive';
  }

  async function discard() {
    await ask(api.DELETE('/v1/goods-receipts/{id}', byId(id)));
    go('stock/deliveries');
  }
</script>

<Heading list="deliveries" title={titleOf(receipt)} detail={t('delivery-open-hint')}>
  <Confirm label={t('room-discard')} question={t('delivery-discard-question')} onconfirm={discard} />
  {#if !receipt.invoice_total}<button class="button" onclick={() => (asking = 'paper')}>
      {t('delivery-paper')}
    </button>{/if}
</Heading>
<GoodsEntry {intake} />
<Missed {intake} />
{#each receipt.warnings as warning, at (at)}<p class="note warn" role="alert">{warning}</p>{/each}
{#if unsettled.length > 0}
  <div class="note warn row wrap">
    <p class="grow unsettled">{t('delivery-unsettled-lines', { count: unsettled.length })}</p>
    <button class="button" aria-pressed={onlyUnsettled} onclick={() => ([onlyUnsettled, offset] = [!onlyUnsettled, 0])}>
      {t('delivery-only-unsettled')}
    </button>
    {#if unknown > 0}
      <button class="button" onclick={() => (asking = 'products')}>
        {t('delivery-add-products', { count: unknown })}
      </button>
    {/if}
  </div>
{/if}
<ul class="card flush divided" aria-label={t('delivery-goods')}>
  {#each lines.slice(offset, offset + PAGE) as line (line.number)}
    <DeliveryLine
      {id}
      {line}
      isLast={line.number === lastScanned}
      inTurn={intake.inTurn}
      onmatch={() => (asking = { match: line.number })}
    />
  {:else}
    <li><Empty icon={ScanBarcode} title={t('delivery-nothing')} hint={t('delivery-nothing-hint')} /></li>
  {/each}
</ul>
<Pager list={{ total: lines.length, limit: PAGE }} bind:offset />
<div class="card row total">
  <p class="grow">
    <b class="figure">{money(receipt.cost)}</b>
    <span class="muted">
      · {t('delivery-lines', { count: receipt.line_count })}
      {#if receipt.invoice_total}· {t('delivery-invoice-total', { total: money(receipt.invoice_total) })}{/if}
    </span>
  </p>
  <button class="button primary" onclick={review}>{t('delivery-receive')}</button>
</div>

{#if asking === 'paper'}
  <PaperDialog {receipt} onclose={close} />
{:else if asking === 'receive'}
  <Receive {receipt} missed={intake.missed.length} {reload} onclose={close} />
{:else if asking === 'products'}
  <NewProducts {id} count={unknown} onclose={close} />
{:else if asking && 'match' in asking}
  {const line = $derived(lineOf(asking.match))}
  {#if line}
    <MatchLine {id} {line} oncreate={() => (asking = { product: line.number })} onclose={close} />
  {/if}
{:else if asking}
  <NewProducts {id} count={1} line={lineOf(asking.product)} onclose={close} />
{/if}

<style>
  .unsettled {
    min-width: 200px;
  }
  .total {
    position: sticky;
    bottom: -12px;
    padding: 10px 10px 10px 18px;
    box-shadow: var(--shadow);
  }
  .total b {
    font-size: 20px;
  }
</style>
