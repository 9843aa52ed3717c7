<script lang="ts">
  import type { Transaction } from '../api/client';
  import { t } from '../i18n';
  import { dateTime } from '../i18n/format';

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

{#each sale.documents as { id, number, left_to_accountant: left } (id)}
  {#if left}<p class="note warn">
      {t('leave-left', { number, by: left.by, at: dateTime(left.at), reason: left.reason })}
    </p>{/if}
{/each}
{#each notes as note, at (at)}<p class="note warn">{note}</p>{/each}
