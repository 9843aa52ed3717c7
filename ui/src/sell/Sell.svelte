<script lang="ts">
  import { CirclePause, ScanBarcode, X } from '@lucide/svelte';
  import { untrack } from 'svelte';
  import { host } from '../api/host';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { restsWhenIdle } from '../input/rest';
  import { onScan } from '../input/scanner';
  import { shop } from '../shell/shop.svelte';
  import Basket from './Basket.svelte';
  import ChargeNotice from './ChargeNotice.svelte';
  import { partsOf } from '../kit/times';
  import { takeScan, takeTyped } from './entry';
  import Missed from './Missed.svelte';
  import Outcome from './Outcome.svelte';
  import Prompts from './Prompts.svelte';
  import { shelfFor } from './shelf.svelte';
  import Tiles from './Tiles.svelte';
  import { till } from './till.svelte';

  let field = $state<HTMLInputElement>();
  const { words } = $derived(partsOf(till.entry));
  let highlighted = $state(0);
  const shelf = shelfFor(() => words);

  remote(() => till.report(till.refresh()));
  // This screen's own edits are answered with the basket. Only another screen's need asking for.
  $effect(() => {
    const id = shop.basketId;
    untrack(() => till.report(till.refreshUnlessShowing(id)));
  });
  onScan(takeScan);
  $effect(() => field?.focus());

  /** A weighed line has no units to add, so it asks for its weight. */
  const step = (line: number, add: number) =>
    till.basket?.lines[line]?.by_weight
      ? till.open({ kind: 'quantity', line })
      : till.report(till.change(line, { add }));

  function basketKeys(isShifted: boolean): Record<string, () => unknown> {
    const [line, count] = [till.selected, till.basket?.lines.length ?? 0];
    if (till.showsOutcome) return { Escape: () => (till.showsOutcome = false) };
    if (count === 0) return {};
    return {
      ArrowUp: () => (till.selected = Math.max(0, line - 1)),
      ArrowDown: () => (till.selected = Math.min(count - 1, line + 1)),
      '+': () => step(line, 1),
      '-': () => step(line, -1),
      Delete: () => till.report(till.remove(line)),
      F2: () => till.open({ kind: 'discount' }),
      F3: () => till.open({ kind: 'discount', line }),
      F4: () => till.open({ kind: 'quantity', line }),
      F6: () => (isShifted ? till.open({ kind: 'name' }) : till.report(till.swap())),
    };
  }

  function searchKeys(): Record<string, () => unknown> {
    return {
      ArrowUp: () => (highlighted = Math.max(0, highlighted - 1)),
      ArrowDown: () => (highlighted += 1),
      Escape: () => (till.entry = ''),
      ...(words && document.activeElement === field
        ? { Enter: () => till.isOpeningPay || takeTyped(highlighted) }
        : {}),
    };
  }

  function onkey(event: KeyboardEvent) {
    if (document.querySelector('dialog[open]') || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = {
      F7: () => till.open({ kind: 'parked' }),
      F9: till.startPayment,
      F10: () => till.open({ kind: 'more' }),
      ...(till.entry ? searchKeys() : basketKeys(event.shiftKey)),
    }[event.key];
    if (action) {
      event.preventDefault();
      if (!event.repeat || event.key.startsWith('Arrow')) action();
    } else if (event.key.length === 1 && event.key !== ' ') {
      field?.focus();
    }
  }
</script>

<svelte:window onkeydowncapture={onkey} />

<div class="sell">
  <h1 class="unseen">{t('nav-sell')}</h1>
  <div class="left">
    <div class="row">
      <label class="search grow">
        <ScanBarcode size={22} />
        <span class="unseen">{t('sell-search')}</span>
        <input
          bind:this={field}
          bind:value={till.entry}
          oninput={() => ([highlighted, till.showsOutcome] = [0, false])}
          placeholder={t('sell-search')}
          autocomplete="off"
          spellcheck="false"
          maxlength="200"
          {@attach host.isDesktop && restsWhenIdle}
        />
      </label>
      {#if shop.status?.parked}
        <button class="button parked" onclick={() => till.open({ kind: 'parked' })}>
          <CirclePause size={18} />{t('sell-parked-count', { count: shop.status.parked })}
        </button>
      {/if}
    </div>
    {#if till.notSold && till.prompt?.kind !== 'pay'}
      <div class="note warn row" role="alert">
        <p class="grow">{t('lost-not-sold')}</p>
        <button class="button" onclick={() => (till.notSold = false)}>{t('common-ok')}</button>
      </div>
    {/if}

    {#if !till.prompt}<ChargeNotice />{/if}
    {#if till.prompt?.kind !== 'pay' && till.missedEarlier.length > 0}<Missed />{/if}
    {#if till.error}
      <div class="note bad row" role="alert">
        <p class="grow">{till.error}</p>
        {#if till.unknownItem}
          {const item = $derived(till.unknownItem)}
          <button class="button" onclick={() => till.open({ kind: 'product', item })}>
            {t('product-offer')}
          </button>
        {/if}
        <button
          class="button quiet icon"
          aria-label={t('common-close')}
          onclick={() => ([till.error, till.missed] = ['', till.missedEarlier])}
        >
          <X size={18} />
        </button>
      </div>
    {/if}
    {#if till.showsOutcome && till.lastSale}
      {#key till.lastSale.id}<Outcome sold={till.lastSale} onnext={() => (till.showsOutcome = false)} />{/key}
    {:else}
      <Tiles {shelf} bind:highlighted />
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
  .parked {
    height: 52px;
    border-radius: var(--radius);
  }
  .note.row {
    padding-block: 2px;
    padding-right: 2px;
  }
</style>
