<script lang="ts">
  import { t } from '../i18n';
  import Chip from '../kit/Chip.svelte';
  import ProductSearch from './ProductSearch.svelte';
  import type { Targets } from './targets';

  interface Props extends Targets {
    legend: string;
    /** Every category of the shop. */
    names: string[];
  }
  let { legend, names, products = $bindable(), categories = $bindable() }: Props = $props();
  let category = $state('');
  const others = $derived(names.filter((name) => name && !categories.includes(name)));

  // The arrow keys change a closed list at each step, so the keyboard's choice waits for Enter or for leaving it.
  let isStepping = false;

  function addCategory() {
    if (others.includes(category)) categories = [...categories, category];
    category = '';
  }

  function onkeydown(event: KeyboardEvent) {
    isStepping = event.key !== 'Enter';
    if (isStepping || !category) return;
    event.preventDefault();
    addCategory();
  }
</script>

<fieldset class="stack">
  <legend><b>{legend}</b></legend>
  <div class="halves">
    <label class="field">
      <span>{t('targets-add-category')}</span>
      <select
        bind:value={category}
        {onkeydown}
        onpointerdown={() => (isStepping = false)}
        onchange={() => isStepping || addCategory()}
        onblur={addCategory}
      >
        <option value="">{t('targets-choose')}</option>
        {#each others as name (name)}<option value={name}>{name}</option>{/each}
      </select>
    </label>
    <ProductSearch
      label={t('targets-add-product')}
      taken={products.map(({ id }) => id)}
      most={4}
      onpick={({ id, sku, name }) => (products = [...products, { id, sku, name }])}
    />
  </div>
  {#if categories.length + products.length > 0}
    <div class="row wrap">
      {#each categories as name (name)}
        {const text = $derived(t('targets-category', { name }))}
        <Chip
          {text}
          label={t('targets-remove', { name: text })}
          onremove={() => (categories = categories.filter((other) => other !== name))}
        />
      {/each}
      {#each products as { id, name } (id)}
        <Chip
          text={name}
          label={t('targets-remove', { name })}
          onremove={() => (products = products.filter((other) => other.id !== id))}
        />
      {/each}
    </div>
  {/if}
</fieldset>

<style>
  fieldset {
    gap: 8px;
  }
  legend {
    padding: 0 0 6px;
  }
  .halves {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 14px;
  }
</style>
