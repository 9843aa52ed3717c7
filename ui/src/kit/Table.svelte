<script lang="ts">
  import type { Snippet } from 'svelte';

  /** Names on the left, figures on the right. `children` are its rows. */
  let { label, headings, children }: { label: string; headings: string[]; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (It scrolls sideways on a phone, which the keyboard must do too.) -->
<div class="card" role="group" aria-label={label} tabindex="0">
  <table aria-label={label}>
    <thead class="muted small">
      <tr>
        {#each headings as heading, at (at)}<th>{heading}</th>{/each}
      </tr>
    </thead>
    <tbody>{@render children()}</tbody>
  </table>
</div>

<style>
  div {
    padding: 0;
    overflow-x: auto;
  }
  table {
    width: 100%;
    border-collapse: collapse;
  }
  table :global(:is(th, td)) {
    padding: 9px 12px;
    font-variant-numeric: tabular-nums;
    font-weight: inherit;
    text-align: right;
    white-space: nowrap;
  }
  table :global(tr > :first-child) {
    width: 100%;
    min-width: 160px;
    padding-left: 18px;
    text-align: left;
    white-space: normal;
    overflow-wrap: anywhere;
  }
  table :global(tr > :last-child) {
    padding-right: 18px;
  }
  tbody :global(tr) {
    border-top: 1px solid var(--line);
  }
  @media (max-width: 700px) {
    table :global(:is(th, td)) {
      padding-inline: 5px;
    }
    table :global(tr > :first-child) {
      min-width: 100px;
      padding-left: 10px;
    }
  }
</style>
