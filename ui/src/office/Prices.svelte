<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { onCatalogueChange, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { calendarDay, money } from '../i18n/format';
  import Confirm from '../kit/Confirm.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import { office, type ChainShop, type OfficeSchemas } from './client';
  import NewPrice from './NewPrice.svelte';

  const PAGE = 8;

  interface Props {
    product: Schemas['Product'];
    shops: ChainShop[];
    manages: boolean;
    directs: boolean;
  }
  let { product, shops, manages, directs }: Props = $props();
  let offset = $state(0);
  const loaded = remote(() => {
    const params = { path: { id: product.id }, query: { offset, limit: PAGE } };
    return Promise.all([
      ask(api.GET('/v1/products/{id}', byId(product.id))),
      ask(office.GET('/v1/products/{id}/prices', { params })),
    ]);
  }, onCatalogueChange);

  const whose = ({ shop, group }: OfficeSchemas['Price']) =>
    shop?.name ?? (group ? t('price-group', { name: group }) : t('office-all-shops'));
</script>

<h3>{t('office-prices')}</h3>
<Loaded from={loaded}>
  {#snippet children([latest, list])}
    <ul class="card flush divided">
      <li class="row">
        <span class="grow">{t('price-of-chain')}</span>
        <b class="figure">{latest.open_price ? t('catalogue-open') : money(latest.price)}</b>
      </li>
      {#each list.data as price (price.id)}
        <li class="row">
          <p class="grow">
            {whose(price)} <span class="muted small">{t('price-from', { day: calendarDay(price.starts_on) })}</span>
          </p>
          {#if price.shop ? manages : directs}
            <Confirm
              label={t('common-remove')}
              question={t('price-remove-question', { name: whose(price), price: money(price.price) })}
              onconfirm={() => ask(office.DELETE('/v1/prices/{id}', byId(price.id))).then(loaded.reload)}
            />
          {/if}
          <b class="figure">{money(price.price)}</b>
        </li>
      {/each}
    </ul>
    <Pager {list} bind:offset />
    {#if manages}<NewPrice product={latest} {shops} {directs} onset={loaded.reload} />{/if}
  {/snippet}
</Loaded>
