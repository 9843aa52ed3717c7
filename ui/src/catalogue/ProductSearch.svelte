<script lang="ts">
  import { Plus } from '@lucide/svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { onCatalogueChange, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Loaded from '../kit/Loaded.svelte';

  type Product = Schemas['Product'];
  interface Props {
    label: string;
    /** The ids of those that are not offered again. */
    taken: string[];
    /** How many are listed. */
    most: number;
    /** Products are listed before anything is typed. */
    browses?: boolean;
    /** Variants are offered in place of their parents. */
    variants?: boolean;
    /** With what was typed or scanned to find it. */
    onpick: (product: Product, search: string) => void;
  }
  let { label, taken, most, browses = false, variants = false, onpick }: Props = $props();
  let typed = $state('');
  let field: HTMLInputElement;

  const search = $derived(typed.trim());
  const found = remote(async () => {
    const query = { search, tiles: !variants, limit: 100 };
    return search || browses ? (await ask(api.GET('/v1/products', { params: { query } }))).data : null;
  }, onCatalogueChange);
  const isOffered = (product: Product) => !taken.includes(product.id) && !(variants && product.variants);
  const offered = $derived(found.value?.filter(isOffered).slice(0, most) ?? []);

  function pick(product: Product, button?: HTMLElement) {
    // The button is about to go, and would take the keyboard's place with it.
    if (button === document.activeElement) field.focus();
    onpick(product, search);
    if (!browses || !button) typed = '';
  }

  /** Takes the product of a code, or the only one that the words find. */
  export async function enter(words: string) {
    typed = words;
    await found.reload();
    if (typed !== words || !search || found.error) return;
    const exact = found.value?.find(({ sku, barcodes }) => sku === search || barcodes.includes(search));
    const only = exact ?? (offered.length === 1 ? offered[0] : undefined);
    if (only && isOffered(only)) pick(only);
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    void enter(typed);
  }
</script>

<div class="field">
  <label class="field">
    <span>{label}</span>
    <input
      data-scans="enter"
      autocomplete="off"
      maxlength="200"
      placeholder={t('catalogue-find')}
      bind:this={field}
      bind:value={typed}
      {onkeydown}
    />
  </label>
  {#if search || browses}
    <Loaded from={found}>
      {#if found.value}
        <ul class="card flush" aria-label={t('catalogue-found')}>
          {#each offered as product (product.id)}
            <li>
              <button type="button" class="row" onclick={({ currentTarget }) => pick(product, currentTarget)}>
                <Plus size={16} /><span class="grow">{product.name}</span>
                <span class="muted small figure">{product.sku}</span>
              </button>
            </li>
          {:else}
            <li class="muted none">
              {found.value.length > 0 ? t('catalogue-found-taken') : t('catalogue-empty-no_match')}
            </li>
          {/each}
        </ul>
      {/if}
    </Loaded>
  {/if}
</div>

<style>
  li + li {
    border-top: 1px solid var(--line);
  }
  button,
  .none {
    width: 100%;
    min-height: var(--target);
    padding: 4px 12px;
    line-height: 1.2;
    text-align: left;
    outline-offset: -2px;
  }
  .none {
    align-content: center;
  }
  button:hover {
    background: var(--ground);
  }
  button .figure {
    max-width: 35%;
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>
