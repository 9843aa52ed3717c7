<script lang="ts">
  import { X } from '@lucide/svelte';

  /** Something chosen, which a tap takes away. `label` says so. */
  let { text, label, onremove }: { text: string; label: string; onremove: () => void } = $props();
</script>

<button type="button" class="button" aria-label={label} onclick={onremove}><span>{text}</span><X size={16} /></button>

<style>
  button {
    max-width: 100%;
    background: var(--sunken);
    font-weight: 500;
    font-variant-numeric: tabular-nums;
  }
  span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>
