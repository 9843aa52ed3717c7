<script lang="ts">
  import { api, ask, byId } from '../../api/client';
  import { t } from '../../i18n';
  import { money, percent } from '../../i18n/format';
  import { nearPrice } from '../../kit/number-kinds';
  import NumberPrompt from '../../kit/NumberPrompt.svelte';
  import { attempt } from '../../shell/toast.svelte';
  import type { Line } from './delivery';

  let { lines }: { lines: Line[] } = $props();
  let busy = $state(false);

  const dearer = $derived(
    lines.flatMap(({ product, product_price, suggestion }) =>
      product && product_price && suggestion ? [{ product, present: product_price, ...suggestion }] : [],
    ),
  );
  type Dearer = (typeof dearer)[number];
  let pricing = $state.raw<Dearer>();

  const setPrice = (id: string, price: string) => ask(api.PATCH('/v1/products/{id}', { ...byId(id), body: { price } }));

  async function accept(some: Dearer[]) {
    busy = true;
    const setAll = async () => {
      for (const { product, price } of some) await setPrice(product.id, price);
    };
    await attempt(setAll, t('prices-set', { count: some.length }));
    busy = false;
  }
</script>

{#if dearer.length > 0}
  <section class="card flush" aria-label={t('prices-title')}>
    <div class="note warn row wrap">
      <div class="grow">
        <h2>{t('prices-title')}</h2>
        <p class="small">{t('prices-hint')}</p>
      </div>
      {#if dearer.length > 1}<button class="button" disabled={busy} onclick={() => accept(dearer)}>
          {t('prices-set-all')}
        </button>{/if}
    </div>
    <ul class="divided">
      {#each dearer as one (one.product.id)}
        <li class="row">
          <div class="grow">
            <b>{one.product.name}</b>
            <p class="muted small">
              {t('prices-margin', {
                price: money(one.present),
                before: percent(one.margin_percent_before ?? '0'),
                now: percent(one.margin_percent_now ?? '0'),
              })}
            </p>
          </div>
          <button class="button quiet" disabled={busy} onclick={() => (pricing = one)}>{t('prices-other')}</button>
          <button class="button" disabled={busy} onclick={() => accept([one])}>
            {t('prices-set-to', { price: money(one.price) })}
          </button>
        </li>
      {/each}
    </ul>
  </section>
{/if}

{#if pricing}
  {const { product, present } = $derived(pricing)}
  <NumberPrompt
    title={product.name}
    label={t('product-price')}
    kind="money"
    bounds={nearPrice(present)}
    {present}
    onenter={(price) => setPrice(product.id, price)}
    onclose={() => (pricing = undefined)}
  />
{/if}

<style>
  .note {
    padding: 12px 18px;
    border-radius: 0;
  }
</style>
