<script lang="ts">
  import { tick } from 'svelte';
  import { api, ask, byId, Refusal, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import { draft } from '../kit/draft.svelte';
  import Form from '../kit/Form.svelte';
  import NumberField from '../kit/NumberField.svelte';
  import WholeField from '../kit/WholeField.svelte';
  import { KINDS, offerInWords, requestOf, termsOf } from './offer-terms';
  import OfferTimes from './OfferTimes.svelte';
  import TargetFields from './TargetFields.svelte';

  const MOST_UNITS = 1_000;

  interface Props {
    /** Left out for a new one. */
    offer?: Schemas['Offer'];
    categories: string[];
    reload: () => Promise<void>;
    onclose: () => void;
  }
  let { offer, categories, reload, onclose }: Props = $props();
  const stored = $derived(termsOf(offer));
  const form = draft(() => stored);
  const terms = $derived(form.values ?? stored);

  async function save() {
    // To the backend, no weekday means every one.
    if (terms.weekdays.length === 0) throw new Refusal(t('offers-no-weekday'), 'invalid');
    // It is sent whole, so the untouched fields must be the latest.
    await reload().then(tick);
    const body = requestOf(terms);
    await ask(offer ? api.PUT('/v1/offers/{id}', { ...byId(offer.id), body }) : api.POST('/v1/offers', { body }));
    await reload();
    onclose();
  }
</script>

<Dialog title={offer ? t('offers-edit') : t('offers-add')} {onclose} wide>
  <Form submit={t('common-save')} done={t('common-saved')} onsubmit={save}>
    <label class="field">
      <span>{t('offers-name')}</span><input bind:value={terms.name} required maxlength="60" />
    </label>
    <div class="deal">
      <label class="field">
        <span>{t('offers-kind')}</span>
        <select bind:value={terms.kind}>
          {#each KINDS as kind (kind)}<option value={kind}>{t(`offers-kind-${kind}`)}</option>{/each}
        </select>
      </label>
      {#if terms.kind === 'multi_buy'}
        <WholeField label={t('offers-buy')} least={2} most={MOST_UNITS} bind:value={terms.buy} />
        <WholeField label={t('offers-pay')} least={1} most={(terms.buy || MOST_UNITS) - 1} bind:value={terms.pay} />
      {:else if terms.kind === 'bundle'}
        <WholeField label={t('offers-quantity')} least={2} most={MOST_UNITS} bind:value={terms.quantity} />
        <NumberField label={t('offers-bundle-price')} kind="money" required bind:value={terms.price} />
      {:else if terms.kind === 'percent'}
        <NumberField
          label={t('offers-percent')}
          kind="rate"
          bounds={{ usual: 80 }}
          required
          bind:value={terms.percent}
        />
      {:else}
        <NumberField label={t('offers-price')} kind="money" required bind:value={terms.price} />
      {/if}
    </div>
    <p class="muted small">{t(`offers-kind-${terms.kind}-hint`)}</p>
    <TargetFields
      legend={t('offers-targets')}
      names={categories}
      bind:products={terms.products}
      bind:categories={terms.categories}
    />
    <OfferTimes bind:terms={() => terms, (edited) => (form.values = edited)} />
    {#snippet others()}
      <p class="note plain small grow" role="status">{offerInWords(terms) || t('offers-unfinished')}</p>
    {/snippet}
  </Form>
</Dialog>

<style>
  .deal {
    display: grid;
    grid-template-columns: 2fr 1fr 1fr;
    gap: 14px;
    margin-bottom: -8px;
  }
  .note {
    align-content: center;
    padding-block: 4px;
    color: var(--ink);
  }
</style>
