<script lang="ts">
  import { Plus, X } from '@lucide/svelte';
  import { tick } from 'svelte';
  import { api, ask, byId, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import { draft } from '../kit/draft.svelte';
  import Form from '../kit/Form.svelte';
  import NumberField from '../kit/NumberField.svelte';
  import WholeField from '../kit/WholeField.svelte';
  import TargetFields from './TargetFields.svelte';
  import { asRequest, targetsOf } from './targets';

  const MOST_CHOICES = 50;

  interface Props {
    /** Left out for a new one. */
    set?: Schemas['ExtraSet'];
    categories: string[];
    reload: () => Promise<void>;
    onclose: () => void;
  }
  let { set, categories, reload, onclose }: Props = $props();
  let list: HTMLElement;

  const blank = () => ({ name: '', price: '' });
  const stored = $derived({
    name: set?.name ?? '',
    min: set?.min ?? 0,
    max: set?.max ?? 1,
    choices: set?.choices.map(({ name, price }) => ({ name, price: Number(price) ? price : '' })) ?? [blank(), blank()],
    ...targetsOf(set),
  });
  const form = draft(() => stored);
  const values = $derived(form.values ?? stored);
  const choices = $derived(
    values.choices.filter(({ name }) => name.trim()).map(({ name, price }) => ({ name, price: price || undefined })),
  );

  async function addChoice() {
    values.choices.push(blank());
    await tick();
    list.querySelector<HTMLElement>('li:last-child input')?.focus();
  }

  async function save() {
    // It is sent whole, so the untouched fields must be the latest.
    await reload().then(tick);
    const body = { name: values.name, min: values.min, max: values.max, choices, ...asRequest(values) };
    await ask(set ? api.PUT('/v1/extras/{id}', { ...byId(set.id), body }) : api.POST('/v1/extras', { body }));
    await reload();
    onclose();
  }
</script>

<Dialog title={set ? t('extras-edit') : t('extras-add')} {onclose} wide>
  <Form submit={t('common-save')} done={t('common-saved')} onsubmit={save}>
    <div class="top">
      <label class="field">
        <span>{t('common-name')}</span>
        <input bind:value={values.name} placeholder={t('extras-name-hint')} required maxlength="60" />
      </label>
      <WholeField label={t('extras-min')} least={0} most={MOST_CHOICES} bind:value={values.min} />
      <WholeField label={t('extras-max')} least={1} most={MOST_CHOICES} bind:value={values.max} />
    </div>
    <p class="muted small">{t('extras-limits-hint')}</p>
    <fieldset>
      <legend><b>{t('extras-choices')}</b></legend>
      <ul class="stack" bind:this={list}>
        {#each values.choices as choice, at (choice)}
          {const place = $derived(at + 1)}
          <li>
            <label class="field">
              <span class="unseen">{t('extras-choice', { place })}</span>
              <input
                placeholder={t('extras-choice', { place })}
                required={choice.price !== '' || (at === 0 && choices.length === 0)}
                maxlength="60"
                bind:value={choice.name}
              />
            </label>
            <NumberField
              label={t('extras-price', { place })}
              placeholder={t('extras-free')}
              kind="money"
              bounds={{ usual: 50 }}
              bare
              bind:value={choice.price}
            />
            <button
              type="button"
              class="button quiet icon"
              aria-label={t('extras-remove-choice', { place })}
              disabled={values.choices.length === 1}
              onclick={() => values.choices.splice(at, 1)}
            >
              <X size={18} />
            </button>
          </li>
        {/each}
      </ul>
      <button type="button" class="button" disabled={values.choices.length >= MOST_CHOICES} onclick={addChoice}>
        <Plus size={18} />{t('extras-add-choice')}
      </button>
    </fieldset>
    <TargetFields
      legend={t('extras-targets')}
      names={categories}
      bind:products={values.products}
      bind:categories={values.categories}
    />
  </Form>
</Dialog>

<style>
  .top {
    display: grid;
    grid-template-columns: 2fr 1fr 1fr;
    gap: 14px;
    margin-bottom: -8px;
  }
  legend {
    padding: 0;
  }
  ul {
    gap: 6px;
    margin-block: 6px;
  }
  li {
    position: relative;
    display: grid;
    grid-template-columns: 2fr 1fr auto;
    gap: 8px;
    align-items: start;
  }
</style>
