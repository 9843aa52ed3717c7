<script lang="ts">
  import { untrack } from 'svelte';
  import { ask, byId, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import { nearPrice } from '../kit/number-kinds';
  import NumberField from '../kit/NumberField.svelte';
  import DayPicker from '../reports/DayPicker.svelte';
  import { dayAt } from '../reports/periods';
  import { shop } from '../shell/shop.svelte';
  import { office, type ChainShop } from './client';
  import { groupsOf } from './groups';

  interface Props {
    product: Schemas['Product'];
    shops: ChainShop[];
    /** May set one for a group or for all. */
    directs: boolean;
    onset: () => Promise<void>;
  }
  let { product, shops, directs, onset }: Props = $props();
  const today = $derived(dayAt(shop.now, shop.status?.time_zone));
  /** “all”, or a shop's id, or a group's name behind a colon. */
  let chosen = $state('');
  let price = $state('');
  let startsOn = $state(untrack(() => today));

  async function set() {
    const whose = chosen === 'all' ? {} : chosen.startsWith(':') ? { group: chosen.slice(1) } : { shop_id: chosen };
    const body = { ...whose, price, starts_on: startsOn };
    await ask(office.POST('/v1/products/{id}/prices', { ...byId(product.id), body }));
    price = '';
    await onset();
  }
</script>

<Form submit={t('price-set')} done={t('price-is-set')} onsubmit={set}>
  <div class="fields">
    <label class="field">
      <span>{t('price-for')}</span>
      <select required data-first bind:value={chosen}>
        <option value="">{t('price-choose')}</option>
        {#if directs}
          <option value="all">{t('office-all-shops')}</option>
          {#each groupsOf(shops) as name (name)}<option value=":{name}">{t('price-group', { name })}</option>{/each}
        {/if}
        {#each shops as { id, name } (id)}<option value={id}>{name}</option>{/each}
      </select>
    </label>
    <NumberField
      label={t('product-price')}
      kind="money"
      bounds={nearPrice(product.price)}
      required
      bind:value={price}
    />
  </div>
  <DayPicker legend={t('price-starts')} bind:value={startsOn} {today} ahead />
</Form>
