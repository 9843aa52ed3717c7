<script lang="ts">
  import { Pencil, Trash2 } from '@lucide/svelte';
  import type { Schemas } from '../../api/client';
  import { t } from '../../i18n';
  import { figure, money, unitCost } from '../../i18n/format';
  import CellField from '../../kit/CellField.svelte';
  import { nearPrice } from '../../kit/number-kinds';
  import type { InTurn } from '../../kit/turns';
  import { attempt } from '../../shell/toast.svelte';
  import { numberKindOf } from '../amounts';
  import { changeLine, hasOddCost, isUnsettled, nameOf, needsUnits, removeLine, type Line } from './delivery';

  interface Props {
    id: string;
    line: Line;
    /** It was scanned last. */
    isLast: boolean;
    inTurn: InTurn;
    onmatch: () => void;
  }
  let { id, line, isLast, inTurn, onmatch }: Props = $props();
  const { product, billed } = $derived(line);
  const name = $derived(nameOf(line));

  function change(body: Schemas['ReceiptLineChange']) {
    const [receipt, number] = [id, line.number];
    return inTurn(() => changeLine(receipt, number, body));
  }
</script>

<li class={{ isLast }}>
  <div class="goods">
    <b>{name}</b>
    {#if hasOddCost(line) && !needsUnits(line)}<span class="badge warn">{t('delivery-odd-cost')}</span>{/if}
    <p class="muted small">
      {#if billed}
        {product ? `${billed.description || billed.code} · ` : ''}{figure(billed.quantity)}
        {billed.unit}{billed.units && Number(billed.units) !== 1 ? ` × ${figure(billed.units)}` : ''}
      {:else}
        {product?.sku}
      {/if}
      {#if line.product_cost}· {t('delivery-cost-so-far', { cost: unitCost(line.product_cost) })}{/if}
    </p>
    {#if isUnsettled(line)}
      <div class="row wrap questions">
        {#if needsUnits(line) && billed?.proposed_units}
          {const units = $derived(billed.proposed_units)}
          <button class="button" onclick={() => attempt(() => change({ units }))}>
            {Number(units) === 1
              ? t('delivery-confirm-whole', { unit: billed.unit })
              : t('delivery-confirm-units', { units: figure(units), unit: billed.unit })}
          </button>
        {/if}
        <button class="button asks" onclick={onmatch}>
          {product ? t('delivery-ask-units') : t('delivery-ask-product')}
        </button>
      </div>
    {/if}
  </div>
  {#if !needsUnits(line)}
    <div class="quantity">
      <CellField
        eager
        label={product?.by_weight ? t('room-kilos') : t('room-quantity')}
        kind={numberKindOf(product)}
        bounds={{ least: product?.by_weight === false ? 1 : 0.001, usual: 2_000 }}
        required
        value={line.quantity}
        onsave={(quantity) => change({ quantity })}
      />
    </div>
    <div class="cost">
      <CellField
        eager
        label={product?.by_weight ? t('room-kilo-cost') : t('room-unit-cost')}
        kind="cost"
        bounds={nearPrice(line.product_cost ?? line.product_price ?? '')}
        value={line.unit_cost ?? ''}
        onsave={(cost) => change({ unit_cost: cost || null })}
      />
    </div>
  {/if}
  <b class="figure sum">{line.cost ? money(line.cost) : '–'}</b>
  <div class="row tools">
    {#if billed && !isUnsettled(line)}
      <button class="button quiet icon" aria-label={t('delivery-rematch', { name })} onclick={onmatch}>
        <Pencil size={18} />
      </button>
    {/if}
    <button
      class="button quiet icon"
      aria-label={t('room-remove', { name })}
      onclick={() => attempt(() => inTurn(() => removeLine(id, line.number)), t('room-removed', { name }))}
    >
      <Trash2 size={18} />
    </button>
  </div>
</li>

<style>
  li {
    display: grid;
    grid-template: 'goods quantity cost sum tools' / 1fr 110px 130px 110px auto;
    gap: 4px 12px;
    align-items: center;
    padding: 8px 8px 10px 18px;
  }
  .isLast {
    background: var(--accent-soft);
  }
  .goods {
    grid-area: goods;
  }
  .quantity {
    grid-area: quantity;
  }
  .cost {
    grid-area: cost;
  }
  .sum {
    grid-area: sum;
    text-align: right;
  }
  .tools {
    grid-area: tools;
    gap: 0;
  }
  .questions {
    margin-top: 6px;
  }
  .asks {
    border-color: var(--warn);
    color: var(--warn);
  }
  @media (max-width: 860px) {
    li {
      grid-template: 'goods goods tools' 'quantity cost sum' / 1fr 1fr auto;
    }
    .tools {
      justify-content: end;
    }
  }
</style>
