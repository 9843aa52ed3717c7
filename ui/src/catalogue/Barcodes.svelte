<script lang="ts">
  import { X } from '@lucide/svelte';
  import { t } from '../i18n';

  let { codes = $bindable(), typed = $bindable() }: { codes: string[]; typed: string } = $props();

  function add() {
    const code = typed.trim();
    if (code && !codes.includes(code)) codes = [...codes, code];
    typed = '';
  }

  // A scanner ends with Enter, which must not send the form.
  function onkeydown(event: KeyboardEvent) {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    add();
  }
</script>

<div class="row entry">
  <label class="field grow">
    <span>{t('catalogue-edit-barcodes')}</span>
    <input
      data-scans="enter"
      bind:value={typed}
      maxlength="64"
      autocomplete="off"
      placeholder={t('catalogue-edit-barcode-hint')}
      {onkeydown}
    />
  </label>
  <button type="button" class="button" onclick={add}>{t('catalogue-edit-add-barcode')}</button>
</div>
{#if codes.length > 0}
  <div class="row wrap">
    {#each codes as code (code)}
      <button
        type="button"
        class="button figure code"
        aria-label={t('catalogue-edit-remove-barcode', { code })}
        onclick={() => (codes = codes.filter((other) => other !== code))}
      >
        {code}<X size={16} />
      </button>
    {/each}
  </div>
{/if}

<style>
  .entry {
    align-items: end;
  }
  .code {
    background: var(--sunken);
    font-weight: 500;
  }
</style>
