<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { onCatalogueChange, remote } from '../api/remote.svelte';
  import ProductSearch from '../catalogue/ProductSearch.svelte';
  import { t } from '../i18n';
  import { onScan } from '../input/scanner';
  import Chip from '../kit/Chip.svelte';
  import Toggles from '../kit/Toggles.svelte';
  import DayPicker from '../reports/DayPicker.svelte';
  import { dayAt } from '../reports/periods';
  import { shop } from '../shell/shop.svelte';

  /** Their ids go in an address, whose length is limited. */
  const MOST_PICKED = 100;
  const SOURCES = ['prices', 'category', 'products'] as const;

  interface Props {
    delivery?: string;
    /** Says which products are meant, or that none are yet. */
    onchoose: (source: Schemas['LabelChoice'] | undefined) => void;
  }
  let { delivery, onchoose }: Props = $props();
  const today = $derived(dayAt(shop.now, shop.status?.time_zone));
  let source = $state<'delivery' | (typeof SOURCES)[number]>(untrack(() => (delivery ? 'delivery' : 'prices')));
  let since = $state(untrack(() => today));
  let category = $state<string>();
  let picked = $state.raw<Schemas['Product'][]>([]);
  let search = $state<ProductSearch>();
  const categories = remote(() => ask(api.GET('/v1/categories')), onCatalogueChange);
  const ids = $derived(picked.map(({ id }) => id));

  $effect(() =>
    onchoose(
      {
        delivery: { goods_receipt_id: delivery },
        prices: { priced_since: since },
        category: category === undefined ? undefined : { category },
        products: ids.length > 0 ? { product_ids: ids.join() } : undefined,
      }[source],
    ),
  );

  onScan(async (code) => {
    source = 'products';
    await tick();
    await search?.enter(code);
  });
</script>

<Toggles
  label={t('labels-which')}
  options={delivery ? ['delivery', ...SOURCES] : SOURCES}
  name={(name) => t(`labels-source-${name}`)}
  bind:value={source}
/>
{#if source === 'prices'}
  <DayPicker legend={t('labels-since')} bind:value={since} {today} />
{:else if source === 'category' && categories.value}
  <label class="field">
    <span>{t('product-category')}</span>
    <select bind:value={category}>
      {#each categories.value.data as { name } (name)}<option value={name}>
          {name || t('catalogue-no-category')}
        </option>{/each}
    </select>
  </label>
{:else if source === 'products'}
  {#if picked.length < MOST_PICKED}
    <ProductSearch
      label={t('labels-add')}
      taken={ids}
      most={5}
      variants
      bind:this={search}
      onpick={(product) => (picked = [...picked, product])}
    />
  {:else}
    <p class="note warn">{t('labels-most', { count: MOST_PICKED })}</p>
  {/if}
  <div class="row wrap">
    {#each picked as { id, name } (id)}
      <Chip
        text={name}
        label={t('room-remove', { name })}
        onremove={() => (picked = picked.filter((other) => other.id !== id))}
      />
    {/each}
  </div>
{/if}
