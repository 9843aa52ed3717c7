<script lang="ts">
  import type { Schemas } from '../api/client';
  import { once, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import { arrowKeys } from '../input/arrows';
  import Dialog from '../kit/Dialog.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { pickVariant, takeScan } from './entry';
  import { listProducts, productOf, type Product } from './products';
  import Stock from './Stock.svelte';
  import { longest, rowsOf } from './variant-grid';

  /** Labels wrap beyond this many characters. */
  const WIDEST = 16;

  let { item, product, onclose }: { item: Schemas['ItemRequest']; product?: Product; onclose: () => void } = $props();

  const family = remote(async () => {
    const parent = product ?? (await productOf(item));
    return { parent, rows: rowsOf((await listProducts({ parent_id: parent.id })).data) };
  }, once);

  function choose(variant: Product) {
    const { quantity } = item;
    onclose();
    void pickVariant(variant, quantity);
  }

  /** The label on the garment answers the question. */
  function onscan(code: string) {
    const { quantity } = item;
    onclose();
    takeScan(code, quantity);
  }
</script>

<Dialog title={(product ?? family.value?.parent)?.name ?? t('pick-variant')} {onclose} {onscan} wide>
  <Loaded from={family}>
    {#snippet children({ parent, rows })}
      {const letters = $derived(Math.min(WIDEST, longest(rows[0]?.cells.map(({ label }) => label) ?? [])))}
      <div
        class={['rows', { headed: rows.some(({ heading }) => heading) }]}
        style:--letters={letters}
        {@attach arrowKeys}
        {@attach (grid) => grid.querySelector('button')?.focus()}
      >
        {#each rows as { heading, cells } (heading)}
          <h3 hidden={!rows.some((row) => row.heading)}>{heading}</h3>
          <div class="cells">
            {#each cells as { label, variant }, at (at)}
              {#if variant}
                <button class="button" onclick={() => choose(variant)}>
                  <span><span class="unseen">{heading}</span> {label}</span>
                  {#if variant.price !== parent.price}<span class="small figure">{money(variant.price)}</span>{/if}
                  <Stock product={variant} />
                </button>
              {:else}
                <span></span>
              {/if}
            {/each}
          </div>
        {:else}
          <p class="muted">{t('pick-no-variants')}</p>
        {/each}
      </div>
    {/snippet}
  </Loaded>
</Dialog>

<style>
  .rows {
    display: grid;
    gap: 10px 12px;
    align-items: center;
  }
  .headed {
    grid-template-columns: fit-content(110px) 1fr;
  }
  h3 {
    font-size: 14px;
    line-height: 1.25;
  }
  .cells {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(max(84px, var(--letters) * 1ch + 16px), 1fr));
    gap: 6px;
  }
  button {
    position: relative;
    flex-direction: column;
    gap: 0;
    min-height: 64px;
    padding: 4px;
    font-size: 17px;
    line-height: 1.25;
    white-space: normal;
  }
</style>
