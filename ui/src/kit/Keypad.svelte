<script lang="ts">
  import { Delete } from '@lucide/svelte';
  import type { Snippet } from 'svelte';
  import { t } from '../i18n';
  import { decimalMark } from '../i18n/format';

  /** `children` is the field that it types into. */
  let { children }: { children: Snippet } = $props();
  let pad: HTMLElement;

  function edit(change: (text: string) => string) {
    const field = pad.querySelector('input');
    if (!field) return;
    field.value = change(field.value);
    field.dispatchEvent(new Event('input', { bubbles: true }));
    field.focus();
  }

  // The field keeps the focus, so touch and keyboard can be mixed.
  const keepFocus = (event: Event) => event.preventDefault();
</script>

<div class="pad" bind:this={pad}>
  <div class="entry figure">{@render children()}</div>
  {#each `789456123${decimalMark()}0` as key (key)}
    <button
      type="button"
      tabindex="-1"
      class="figure"
      data-each-tap="keypad"
      onmousedown={keepFocus}
      onclick={() => edit((text) => text + key)}
    >
      {key}
    </button>
  {/each}
  <button
    type="button"
    tabindex="-1"
    aria-label={t('common-erase')}
    data-each-tap="keypad"
    onmousedown={keepFocus}
    onclick={() => edit((text) => text.slice(0, -1))}
  >
    <Delete />
  </button>
</div>

<style>
  .pad {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 8px;
  }
  .entry {
    white-space: normal;
    grid-column: 1 / -1;
  }
  .pad .entry :global(input) {
    height: 60px;
    font-size: 28px;
    font-weight: 600;
    text-align: right;
  }
  button {
    display: grid;
    place-items: center;
    height: 60px;
    border-radius: 10px;
    background: var(--sunken);
    font-size: 22px;
    font-weight: 600;
  }
</style>
