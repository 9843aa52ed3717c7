<script lang="ts">
  import { BookOpenText } from '@lucide/svelte';
  import { api, ask } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import { download } from '../receipt/download';
  import { periodName } from './labels';
  import type { Period } from './periods';

  const TABLES = ['documents', 'days_by_rate', 'days_by_tender', 'days', 'categories', 'products'] as const;

  interface Props {
    query: Period & { environment?: 'sandbox' };
    /** Of the file, without its extension. */
    name: string;
  }
  let { query, name }: Props = $props();
  let asking = $state(false);
  let busy = $state(false);
  let table = $state<(typeof TABLES)[number]>('documents');

  async function save(file: string, wanted: { format: 'xlsx' } | { format: 'csv'; table: typeof table }) {
    busy = true;
    await download(file, () =>
      ask(api.GET('/v1/book', { params: { query: { ...query, ...wanted } }, parseAs: 'blob' })),
    );
    asking = busy = false;
  }
</script>

<button class="button" onclick={() => (asking = true)}><BookOpenText size={18} />{t('book-title')}</button>

{#if asking}
  <Dialog title={t('book-title')} onclose={() => (asking = false)}>
    <p><b>{periodName(query)}</b></p>
    <p class="muted">{t('book-hint')}</p>
    <button class="button primary" disabled={busy} onclick={() => save(`${name}.xlsx`, { format: 'xlsx' })}>
      {t('book-xlsx')}
    </button>
    <div class="row">
      <label class="field grow">
        <span>{t('book-one-table')}</span>
        <select bind:value={table}>
          {#each TABLES as option (option)}<option value={option}>{t(`book-table-${option}`)}</option>{/each}
        </select>
      </label>
      <button
        class="button"
        disabled={busy}
        onclick={() => save(`${name}-${table.replaceAll('_', '-')}.csv`, { format: 'csv', table })}
      >
        {t('reports-save', { format: 'CSV' })}
      </button>
    </div>
  </Dialog>
{/if}

<style>
  .row {
    align-items: end;
  }
</style>
