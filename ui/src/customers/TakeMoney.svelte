<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import Keypad from '../kit/Keypad.svelte';
  import type { Tender } from '../sell/tenders';
  import TenderChoice from './TenderChoice.svelte';

  interface Props {
    label: string;
    due: string;
    tender: Tender;
    reference: string;
    /** The field that the keypad types into. Without one there is no keypad. */
    entry?: Snippet;
    children?: Snippet;
  }
  let { label, due, tender = $bindable(), reference = $bindable(), entry, children }: Props = $props();
</script>

<div class="sides">
  <div class="stack">
    <div>
      <p class="muted">{label}</p>
      <p class="due figure">{money(due)}</p>
    </div>
    <TenderChoice bind:tender />
    {@render children?.()}
  </div>
  <div class="stack">
    {#if entry}<Keypad>{@render entry()}</Keypad>{/if}
    {#if tender.method !== 'cash'}
      <label class="field">
        <span>{t('account-reference')}</span><input bind:value={reference} maxlength="60" autocomplete="off" />
      </label>
    {/if}
  </div>
</div>

<style>
  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(260px, 1fr));
    gap: 20px;
  }
  .due {
    font-size: 40px;
    font-weight: 700;
    letter-spacing: -0.03em;
    line-height: 1.15;
  }
</style>
