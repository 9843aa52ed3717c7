<script lang="ts">
  import { BadgePercent, Plus } from '@lucide/svelte';
  import { api, ask, byId, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import IfOwn from '../chain/IfOwn.svelte';
  import { t } from '../i18n';
  import Confirm from '../kit/Confirm.svelte';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import { shop } from '../shell/shop.svelte';
  import { offerInWords, termsOf } from './offer-terms';
  import OfferDialog from './OfferDialog.svelte';

  const TONES = { running: 'good', waiting: 'warn', ended: 'plain' };
  const MINUTE_MS = 60_000;

  let { categories, isReadOnly }: { categories: string[]; isReadOnly: boolean } = $props();
  let editing = $state.raw<{ offer?: Schemas['Offer'] }>();
  let offset = $state(0);
  // An offer starts and ends by the clock.
  const offers = remote(
    () => ask(api.GET('/v1/offers', { params: { query: { offset } } })),
    () => `${shop.catalogueVersion} ${Math.floor(shop.now / MINUTE_MS)}`,
  );
</script>

<div class="row">
  <p class="grow muted">{t('offers-intro')}</p>
  {#if !isReadOnly}<button class="button primary" onclick={() => (editing = {})}>
      <Plus size={18} />{t('offers-add')}
    </button>{/if}
</div>

<Loaded from={offers}>
  {#snippet children(list)}
    <ul class="card flush divided">
      {#each list.data as offer (offer.id)}
        <li class="row">
          <div class="grow">
            <b>{offer.name}</b>
            <p class="muted">{offerInWords(termsOf(offer)) || t('offers-for-nothing')}</p>
          </div>
          <span class="badge {TONES[offer.state]}">{t(`offers-state-${offer.state}`)}</span>
          {#if !isReadOnly}<IfOwn id={offer.id}>
              <button class="button" onclick={() => (editing = { offer })}>{t('regime-edit')}</button>
              <Confirm
                label={t('common-remove')}
                question={t('offers-remove-question', { name: offer.name })}
                onconfirm={() => ask(api.DELETE('/v1/offers/{id}', byId(offer.id))).then(offers.reload)}
              />
            </IfOwn>{/if}
        </li>
      {:else}
        <li><Empty icon={BadgePercent} title={t('offers-none')} hint={t('offers-none-hint')} /></li>
      {/each}
    </ul>
    <Pager {list} bind:offset />
  {/snippet}
</Loaded>

{#if editing}
  <OfferDialog
    offer={offers.value?.data.find(({ id }) => id === editing?.offer?.id) ?? editing.offer}
    {categories}
    reload={offers.reload}
    onclose={() => (editing = undefined)}
  />
{/if}
