<script lang="ts">
  import { t } from '../i18n';
  import Chip from '../kit/Chip.svelte';
  import WholeField from '../kit/WholeField.svelte';
  import { withBarcode, type Barcode } from './barcodes';

  const MOST_UNITS = 5_000;

  interface Props {
    barcodes: Barcode[];
    typed: Barcode;
    /** What is sold by weight comes in no packs. */
    hasPacks: boolean;
  }
  let { barcodes = $bindable(), typed = $bindable(), hasPacks }: Props = $props();
  let entry: HTMLElement;

  function add() {
    if (!typed.code.trim() || ![...entry.querySelectorAll('input')].every((field) => field.checkValidity())) return;
    barcodes = withBarcode(barcodes, typed);
    typed = { code: '', units: 1 };
  }

  // A scanner ends with Enter, which must not send the form.
  function onkeydown(event: KeyboardEvent) {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    add();
  }
</script>

<div class="row wrap entry" bind:this={entry}>
  {#if hasPacks}
    <div class="units">
      <WholeField label={t('catalogue-edit-units')} least={1} most={MOST_UNITS} bind:value={typed.units} />
    </div>
  {/if}
  <label class="field grow">
    <span>{t('catalogue-edit-barcodes')}</span>
    <input
      data-scans="enter"
      bind:value={typed.code}
      maxlength="64"
      autocomplete="off"
      placeholder={t('catalogue-edit-barcode-hint')}
      {onkeydown}
    />
  </label>
  <button type="button" class="button" onclick={add}>{t('catalogue-edit-add-barcode')}</button>
</div>
{#if barcodes.length > 0}
  <div class="row wrap">
    {#each barcodes as { code, units } (code)}
      {const text = $derived(units > 1 ? t('catalogue-edit-pack', { code, units }) : code)}
      <Chip
        {text}
        label={t('catalogue-edit-remove-barcode', { code: text })}
        onremove={() => (barcodes = barcodes.filter((other) => other.code !== code))}
      />
    {/each}
  </div>
{/if}

<style>
  .entry {
    align-items: end;
  }
  .entry label {
    flex-basis: 200px;
  }
  .units {
    width: 150px;
  }
</style>
