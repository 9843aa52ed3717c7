<script lang="ts">
  import { t } from '../i18n';
  import { decimal } from '../i18n/format';
  import NumberField from '../kit/NumberField.svelte';

  interface Props {
    sale: { items: { description: string; refundable: string }[] };
    quantities: string[];
  }
  let { sale, quantities = $bindable() }: Props = $props();
</script>

{#each sale.items as item, line (line)}
  {#if item.refundable !== '0'}
    <div class="row line">
      <div class="grow">
        <NumberField
          label="{item.description} · {t('refund-up-to', { quantity: decimal(item.refundable) })}"
          kind="quantity"
          bounds={{ least: 0, most: Number(item.refundable), usual: Infinity }}
          placeholder="0"
          bind:value={quantities[line]}
        />
      </div>
      <button type="button" class="button" tabindex="-1" onclick={() => (quantities[line] = item.refundable)}>
        {t('sell-all')}
      </button>
    </div>
  {/if}
{/each}

<style>
  .line {
    align-items: start;
  }
  /* The product's name stands beside its field. */
  .line :global(.field) {
    grid-template-columns: 1fr 110px;
    align-items: center;
  }
  .line :global(.field > span:first-child) {
    font-size: inherit;
  }
  .line :global(.note) {
    grid-column: 1 / -1;
  }
</style>
