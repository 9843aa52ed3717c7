<script lang="ts">
  import { FileSpreadsheet } from '@lucide/svelte';
  import { t } from '../i18n';

  interface Props {
    chosen?: string;
    disabled?: boolean;
    hint?: string;
    /** It takes a supplier's electronic invoice too. */
    invoices?: boolean;
    /** In a dialog. */
    small?: boolean;
    onchoose: (file: File) => void;
  }
  let { chosen, disabled = false, hint, invoices = false, small = false, onchoose }: Props = $props();
  const label = $derived(invoices ? t('delivery-choose-invoice') : t('import-choose'));

  function take({ currentTarget: field }: { currentTarget: HTMLInputElement }) {
    const file = field.files?.[0];
    if (file) onchoose(file);
    // Otherwise the same file, once corrected, could not be chosen again.
    field.value = '';
  }
</script>

<label class={['card', chosen ? 'row' : 'waiting', { compact: small }]}>
  <span class="mark"><FileSpreadsheet size={chosen ? 22 : 28} /></span>
  {#if chosen}
    <b class="grow">{chosen}</b>
    <span class="another">{t('import-another')}</span>
  {:else}
    <b>{label}</b>
    <span class="muted hint">{hint ?? t('import-choose-hint')}</span>
  {/if}
  <input
    type="file"
    accept=".csv,.tsv,.txt,.xlsx{invoices ? ',.xml' : ''}"
    aria-label={chosen ? t('import-another') : label}
    {disabled}
    onchange={take}
  />
</label>

<style>
  label {
    position: relative;
    padding: 14px 18px;
  }
  label:hover {
    border-color: var(--accent-ink);
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--accent-ink);
    outline-offset: 2px;
  }
  .waiting {
    display: grid;
    gap: 4px;
    justify-items: center;
    padding: 48px 28px;
    border: 2px dashed var(--edge);
    text-align: center;
  }
  .mark,
  .another {
    display: grid;
    color: var(--accent-ink);
    font-weight: 600;
  }
  .waiting .mark {
    margin-bottom: 8px;
    padding: 18px;
    border-radius: 50%;
    background: var(--accent-soft);
  }
  .waiting.compact {
    padding: 16px;
  }
  .waiting.compact .mark {
    display: none;
  }
  .hint {
    max-width: 420px;
  }
  /* The browser's own button would speak the system's language, not the till's. */
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
    cursor: pointer;
  }
</style>
