<script lang="ts">
  import type { Transaction } from '../api/client';

  let { sale }: { sale: Transaction } = $props();

  /** What the documents ask of a person, apart from what the queue's entry says already. */
  const notes = $derived(
    sale.documents.flatMap(({ number, state, correctable, error_message, warnings, help }) =>
      [...new Set([state === 'owed' || correctable ? error_message : undefined, ...warnings, help])]
        .filter((note) => note && !sale.queue_entry?.last_error?.includes(note))
        .map((note) => (sale.documents.length > 1 ? `${number}: ${note}` : note)),
    ),
  );
</script>

{#each notes as note, at (at)}<p class="note warn">{note}</p>{/each}
