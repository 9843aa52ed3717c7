<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId, Refusal, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import { decimal } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { MOST_OPTIONS, MOST_VARIANTS, optionsOf, valuesIn } from './variants';

  const EXAMPLES = ['size', 'colour', 'other'] as const;

  interface Props {
    parent: Schemas['Product'];
    variants: Schemas['Product'][];
    onmade: () => Promise<unknown>;
    onclose: () => void;
  }
  let { parent, variants, onmade, onclose }: Props = $props();

  const used = untrack(() => optionsOf(variants));
  const columns = $state(
    EXAMPLES.slice(0, used.length || MOST_OPTIONS).map((example, at) => ({
      example,
      name: used[at]?.name ?? '',
      typed: used[at]?.values.join('\n') ?? '',
    })),
  );
  const options = $derived(
    columns
      .map(({ name, typed }) => ({ name: name.trim(), values: valuesIn(typed) }))
      .filter(({ values }) => values[0]),
  );
  const count = $derived(options.length > 0 ? options.reduce((count, { values }) => count * values.length, 1) : 0);
  const made = $derived(
    variants.filter((variant) => options.every(({ name, values }) => values.includes(variant.options[name] ?? ''))),
  );

  async function make() {
    if (count > MOST_VARIANTS) throw new Refusal(t('variants-too-many', { count, most: MOST_VARIANTS }), 'invalid');
    await ask(api.POST('/v1/products/{id}/variants', { ...byId(parent.id), body: { options } }));
    await onmade();
    onclose();
  }
</script>

<Dialog title={t('variants-of', { name: parent.name })} {onclose} wide>
  <Form submit={t('variants-make')} onsubmit={make}>
    <p class="muted">{used.length > 0 ? t('variants-more-hint') : t('variants-options-hint')}</p>
    <div class="fields">
      {#each columns as column, at (column.example)}
        {const isNeeded = $derived(at === 0 || at < used.length || Boolean(column.name.trim() || column.typed.trim()))}
        <div class="stack">
          <label class="field">
            <span>{t('variants-option', { place: at + 1 })}</span>
            <input
              bind:value={column.name}
              placeholder={t(`variants-example-${column.example}`)}
              disabled={used.length > 0}
              required={isNeeded}
              maxlength="60"
            />
          </label>
          <label class="field">
            <span>{t('variants-values', { place: at + 1 })}</span>
            <textarea rows="7" data-first={used.length > 0 || undefined} bind:value={column.typed} required={isNeeded}
            ></textarea>
          </label>
        </div>
      {/each}
    </div>
    {#if parent.tracks_stock && Number(parent.stock) !== 0}
      <p class="note warn">{t('variants-parent-stock', { stock: decimal(parent.stock) })}</p>
    {/if}
    {#snippet others()}
      <p class="grow row" role="status">{count > 0 ? t('variants-new', { count: count - made.length }) : ''}</p>
    {/snippet}
  </Form>
</Dialog>

<style>
  .field input:disabled {
    border-color: var(--line);
    background: var(--sunken);
  }
</style>
