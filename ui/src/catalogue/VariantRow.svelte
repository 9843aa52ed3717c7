<script lang="ts" module>
  /** By variant, so that leaving the grid for a customer loses no scanned label. */
  const unsaved: Record<string, object | undefined> = {};
</script>

<script lang="ts">
  import { onMount } from 'svelte';
  import { api, ask, byId, type Schemas } from '../api/client';
  import { isOffice } from '../api/host';
  import { t } from '../i18n';
  import { draft } from '../kit/draft.svelte';
  import { nearPrice } from '../kit/number-kinds';
  import NumberField from '../kit/NumberField.svelte';
  import { barcodesOf } from './barcodes';
  import { shortName } from './variants';

  let { variant, onedit }: { variant: Schemas['Product']; onedit: () => void } = $props();
  let row: HTMLElement;

  const name = $derived(shortName(variant));
  const stored = $derived({
    barcode: barcodesOf(variant).find(({ units }) => units === 1)?.code ?? '',
    price: variant.price,
    stock: variant.stock,
  });
  const form = draft(() => stored);
  const values = $derived(form.values ?? stored);

  onMount(() => {
    const { id } = variant;
    Object.assign(values, unsaved[id]);
    return () => void (unsaved[id] = form.changes());
  });

  export const isEdited = () => JSON.stringify(values) !== JSON.stringify(stored);

  export const save = () =>
    form.save(async ({ barcode, price, stock }) => {
      const isRecoded = barcode !== undefined && barcode.trim() !== stored.barcode;
      const codes = isRecoded && {
        add_barcodes: [barcode.trim()].filter(Boolean),
        remove_barcodes: [stored.barcode].filter(Boolean),
      };
      if (codes || price) await ask(api.PATCH('/v1/products/{id}', { ...byId(variant.id), body: { ...codes, price } }));
      if (stock)
        await ask(
          api.POST('/v1/products/{id}/stock', { ...byId(variant.id), body: { kind: 'count', quantity: stock } }),
        );
    });

  /** Enter goes down the column, so that one label after another can be scanned. */
  function goDown(event: KeyboardEvent) {
    const cell = event.target instanceof HTMLInputElement && event.target.closest('td');
    if (event.key !== 'Enter' || !cell) return;
    event.preventDefault();
    const below = row.nextElementSibling?.children[cell.cellIndex]?.querySelector('input');
    (below ?? row.closest('form')?.querySelector<HTMLElement>('.primary'))?.focus();
    below?.select();
  }
</script>

<tr bind:this={row} onkeydown={goDown}>
  <th scope="row">
    <button type="button" onclick={onedit}>
      <b>{name}</b><span class="muted small figure">{variant.sku}</span>
    </button>
  </th>
  <td>
    <input
      class="figure"
      data-scans="enter"
      aria-label={t('variants-barcode-of', { name })}
      autocomplete="off"
      maxlength="64"
      disabled={variant.managed}
      bind:value={values.barcode}
    />
  </td>
  <td>
    {#if variant.open_price}
      <p class="muted">{t('catalogue-open')}</p>
    {:else}
      <NumberField
        label={t('variants-price-of', { name })}
        kind="money"
        bounds={nearPrice(stored.price)}
        bare
        required
        disabled={variant.managed}
        bind:value={values.price}
      />
    {/if}
  </td>
  <td>
    {#if variant.tracks_stock}
      <NumberField
        label={t('stock-title', { name })}
        kind={variant.by_weight ? 'stockWeight' : 'stockUnits'}
        bounds={{ replaces: true }}
        bare
        required
        disabled={isOffice}
        bind:value={values.stock}
      />
    {:else}
      <p class="muted">{t('catalogue-untracked')}</p>
    {/if}
  </td>
</tr>

<style>
  th,
  td {
    padding: 4px 8px 4px 0;
    border-top: 1px solid var(--line);
    vertical-align: top;
  }
  td p {
    padding: 11px 0;
  }
  button {
    display: grid;
    width: 100%;
    min-height: var(--target);
    font-weight: 400;
    line-height: 1.3;
    text-align: left;
  }
  b {
    color: var(--accent-ink);
  }
  /* Clear of the buttons that stick to the window's edge. */
  td :global(input) {
    scroll-margin-bottom: 90px;
  }
</style>
