<script lang="ts">
  import { ScanBarcode } from '@lucide/svelte';
  import { flushSync } from 'svelte';
  import { api, ask, refusal, type Schemas } from '../api/client';
  import { once, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { onScan } from '../input/scanner';
  import { partsOf } from '../kit/times';
  import { say } from '../shell/toast.svelte';
  import type { Intake } from './intake.svelte';

  const LISTED = 6;

  type Product = Schemas['Product'];
  let { intake }: { intake: Intake } = $props();
  let field: HTMLInputElement;
  let typed = $state('');
  let place = $state(0);

  const isCode = (words: string) => /^\d*$/.test(words);
  const isShortNumber = (text: string) => /^(\d{1,4}|\d{0,4}[.,]\d{1,3})$/.test(text.trim());
  const words = $derived(partsOf(typed).words);
  const name = $derived(isCode(words) ? '' : words);

  async function search(words: string): Promise<Product[]> {
    const { data } = await ask(api.GET('/v1/products', { params: { query: { search: words, limit: 4 * LISTED } } }));
    const goods = data.filter(({ variants }) => !variants);
    return goods.toSorted((a, b) => Number(b.sku === words) - Number(a.sku === words)).slice(0, LISTED);
  }
  const found = remote(async () => (name ? search(name) : []), once);
  const offered = $derived(name ? (found.value ?? []) : []);

  /** Empties the field, and returns what it held. */
  function takeTyped() {
    const parts = partsOf(typed);
    [typed, place] = ['', 0];
    return parts;
  }

  const pick = (product: Product, times: string | undefined) =>
    intake.take(product.name, { product_id: product.id }, times);

  async function enter() {
    if (!words) return;
    if (isShortNumber(typed)) return intake.takeNumber(takeTyped().words);
    const chosen = place;
    const { times, words: wanted } = takeTyped();
    // The list on screen may be that of fewer letters.
    const products = isCode(wanted) ? [] : await search(wanted);
    const product = products[chosen] ?? products[0];
    await (product ? pick(product, times) : intake.take(wanted, { barcode: wanted }, times));
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key === 'Enter') enter().catch((thrown) => say(refusal(thrown).message, 'bad'));
    else if (event.key === 'ArrowDown') place = Math.min(place + 1, Math.max(offered.length - 1, 0));
    else if (event.key === 'ArrowUp') place = Math.max(place - 1, 0);
    else if (event.key === 'Escape') takeTyped();
    else return;
    event.preventDefault();
  }

  onScan((code) => {
    // A number that was being typed in a list is saved first, as the focus leaves it.
    flushSync();
    field.focus();
    const { times, words } = partsOf(code);
    if (isShortNumber(typed)) void intake.takeNumber(takeTyped().words);
    const before = takeTyped();
    void intake.take(words, { barcode: words }, times ?? before.times);
  });
</script>

<div class="entry">
  <label class="row">
    <ScanBarcode size={22} />
    <input
      aria-label={t('room-entry')}
      placeholder={t('room-entry-hint')}
      autocomplete="off"
      maxlength="200"
      bind:this={field}
      bind:value={typed}
      oninput={() => (place = 0)}
      {onkeydown}
      {@attach (input) => input.focus()}
    />
  </label>
  {#if intake.latest && isShortNumber(typed)}
    <p class="muted small meaning">{t('room-number-means', { name: intake.latest.product.name, quantity: words })}</p>
  {:else if offered.length > 0}
    <ul class="card flush divided" aria-label={t('catalogue-found')}>
      {#each offered as product, at (product.id)}
        <li class="opens">
          <button
            class="row"
            tabindex="-1"
            aria-current={at === place}
            onclick={() => pick(product, takeTyped().times)}
          >
            <span class="grow">{product.name}</span><span class="muted small figure">{product.sku}</span>
          </button>
        </li>
      {/each}
    </ul>
  {/if}
</div>

<style>
  .entry {
    position: relative;
  }
  label :global(svg) {
    position: absolute;
    left: 14px;
    color: var(--muted);
  }
  label input {
    min-height: 52px;
    padding-left: 46px;
    font-size: 16px;
  }
  .meaning {
    position: absolute;
    inset: 0 14px 0 120px;
    align-content: center;
    text-align: right;
    pointer-events: none;
  }
  ul {
    position: absolute;
    z-index: 2;
    inset: calc(100% + 4px) 0 auto;
    box-shadow: var(--shadow);
  }
  [aria-current='true'] {
    background: var(--accent-soft);
  }
</style>
