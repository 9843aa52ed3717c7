<script lang="ts">
  import { ScanBarcode, X } from '@lucide/svelte';
  import { approval } from '../api/approval.svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { typedNumber } from '../i18n/format';
  import { go } from '../shell/route.svelte';
  import { onAnyChange } from '../shell/shop.svelte';
  import Basket from './Basket.svelte';
  import Outcome from './Outcome.svelte';
  import Prompts from './Prompts.svelte';
  import { scanReader } from './scanner';
  import { badScan } from './sounds';
  import Tiles from './Tiles.svelte';
  import { till } from './till.svelte';

  let field = $state<HTMLInputElement>();
  let typed = $state('');
  let highlighted = $state(0);
  /** `3*` before a code or a name is a quantity. */
  const [, times, words = ''] = $derived(/^(?:\s*(-?[\d.,]+)\s*\*)?\s*(.*?)\s*$/.exec(typed) ?? []);
  const quantity = $derived(times && typedNumber(times));
  const readScan = scanReader();

  remote(() => till.report(till.refresh()), onAnyChange);
  $effect(() => field?.focus());

  function add(item: Schemas['ItemRequest'], name?: string) {
    till.report(till.add({ ...item, quantity }, name));
    [typed, highlighted] = ['', 0];
  }

  /** Digits are a code. Words are a search, or a code with letters in it if nothing is found. */
  async function enter() {
    const [search, place, amount] = [words, highlighted, quantity];
    if (/^\d+$/.test(search)) return add({ barcode: search });
    [typed, highlighted] = ['', 0];
    if (await openReceipt(search)) return;
    const { data } = await ask(api.GET('/v1/products', { params: { query: { search, limit: 100 } } }));
    const product = data.find((found) => found.sku === search) ?? data[Math.min(place, data.length - 1)];
    await till.add({ ...(product ? { sku: product.sku } : { barcode: search }), quantity: amount }, product?.name);
  }

  /** A receipt's number or QR code leads to its sale, for a refund or a reprint. */
  async function openReceipt(search: string) {
    if (!/\d{6}/.test(search)) return false;
    const { data } = await ask(api.GET('/v1/transactions', { params: { query: { search } } }));
    const sale = data.find(({ document }) => search.toUpperCase().includes(document.number));
    if (sale) go(`sales/${sale.id}`);
    return sale !== undefined;
  }

  function basketKeys(): Record<string, () => unknown> {
    const [line, count] = [till.selected, till.basket?.lines.length ?? 0];
    if (till.showsOutcome) return { Escape: () => (till.showsOutcome = false) };
    if (count === 0) return {};
    return {
      ArrowUp: () => (till.selected = Math.max(0, line - 1)),
      ArrowDown: () => (till.selected = Math.min(count - 1, line + 1)),
      '+': () => till.report(till.change(line, { add: 1 })),
      '-': () => till.report(till.change(line, { add: -1 })),
      Delete: () => till.report(till.remove(line)),
      F2: () => till.open({ kind: 'discount' }),
      F3: () => till.open({ kind: 'discount', line }),
      F4: () => till.open({ kind: 'quantity', line }),
      F6: () => till.report(till.swap()),
    };
  }

  function searchKeys(): Record<string, () => unknown> {
    return {
      ArrowUp: () => (highlighted = Math.max(0, highlighted - 1)),
      ArrowDown: () => (highlighted += 1),
      Escape: () => ([typed, highlighted] = ['', 0]),
      ...(words && document.activeElement === field ? { Enter: () => till.report(enter()) } : {}),
    };
  }

  function onkey(event: KeyboardEvent) {
    const barcode = readScan(event);
    const wantsText = till.prompt && ['item', 'customer', 'note', 'product'].includes(till.prompt.kind);
    if (barcode && !wantsText && !approval.pending) {
      // A late item scanned during payment joins the basket; its digits must never become an amount.
      event.preventDefault();
      if (till.prompt?.kind === 'weight' || till.prompt?.kind === 'openPrice') {
        // Moving on would leave the item uncharged, so the question is asked afresh.
        till.open({ ...till.prompt });
        return badScan();
      }
      if (!till.paying && till.prompt?.kind !== 'blocked') till.prompt = undefined;
      // If the scanner stalled part-way, the field has the whole code.
      return add({ barcode: /^\d+$/.test(words) && words.endsWith(barcode) && words.length <= 14 ? words : barcode });
    }
    if (document.querySelector('dialog[open]') || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = {
      F7: () => till.open({ kind: 'parked' }),
      F9: till.startPayment,
      F10: () => till.open({ kind: 'more' }),
      ...(typed ? searchKeys() : basketKeys()),
    }[event.key];
    if (action) {
      event.preventDefault();
      action();
    } else if (event.key.length === 1 && event.key !== ' ') {
      field?.focus();
    }
  }
</script>

<svelte:window onkeydowncapture={onkey} />

<div class="sell">
  <h1 class="unseen">{t.nav.sell}</h1>
  <div class="left">
    <label class="search">
      <ScanBarcode size={22} />
      <span class="unseen">{t.sell.search}</span>
      <input
        bind:this={field}
        bind:value={typed}
        oninput={() => ([highlighted, till.showsOutcome] = [0, false])}
        placeholder={t.sell.search}
        autocomplete="off"
        spellcheck="false"
        maxlength="200"
      />
    </label>
    {#if till.notSold && till.prompt?.kind !== 'pay'}<p class="note warn" role="alert">{t.lost.notSold}</p>{/if}
    {#if till.error}
      <div class="note bad row" role="alert">
        <p class="grow">{till.error}</p>
        {#if till.unknownCode}
          <button class="button" onclick={() => till.open({ kind: 'product', barcode: till.unknownCode ?? '' })}>
            {t.product.offer}
          </button>
        {/if}
        <button class="button quiet icon" aria-label={t.common.close} onclick={() => (till.error = '')}>
          <X size={18} />
        </button>
      </div>
    {/if}
    {#if till.showsOutcome && till.lastSale}
      {#key till.lastSale.id}<Outcome sold={till.lastSale} onnext={() => (till.showsOutcome = false)} />{/key}
    {:else}
      <Tiles {words} bind:highlighted onpick={(product) => add({ sku: product.sku }, product.name)} />
    {/if}
  </div>
  {#if !till.showsOutcome}<Basket />{/if}
</div>

<Prompts />

<style>
  .sell {
    display: flex;
    height: 100%;
  }
  .left {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 12px;
    padding: 16px 16px 0;
  }
  .search {
    position: relative;
    display: flex;
    align-items: center;
  }
  .search :global(svg) {
    position: absolute;
    left: 16px;
    color: var(--muted);
  }
  .search input {
    height: 52px;
    padding-left: 50px;
    border-radius: var(--radius);
    font-size: 17px;
  }
  .note.row {
    padding-block: 2px;
    padding-right: 2px;
  }
</style>
