<script lang="ts">
  import { toast } from './toast.svelte';

  /** Only a popover can show above an open dialog, whose buttons report here too. */
  function raise(note: HTMLElement) {
    if (!document.querySelector('dialog[open]') || !('popover' in HTMLElement.prototype)) return;
    note.popover = 'manual';
    note.showPopover();
  }
</script>

<div role="status">
  {#key toast.count}
    {#if toast.text}<p class="note {toast.tone}" {@attach raise}>{toast.text}</p>{/if}
  {/key}
</div>

<style>
  p {
    position: fixed;
    inset: 64px auto auto 50%;
    max-width: 520px;
    padding: 14px 18px;
    border: 1px solid;
    box-shadow: var(--shadow);
    translate: -50%;
    pointer-events: none;
  }
  @media (max-width: 700px) {
    p {
      top: auto;
      bottom: 72px;
      width: calc(100% - 24px);
    }
  }
</style>
