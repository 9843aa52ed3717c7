<script lang="ts">
  import { FileUp } from '@lucide/svelte';
  import { base64Of } from '../api/base64';
  import { api, ask, refusal } from '../api/client';
  import { onCatalogueChange, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { calendarDay, decimal } from '../i18n/format';
  import Loaded from '../kit/Loaded.svelte';
  import { say } from '../shell/toast.svelte';

  /** What the backend takes. */
  const LARGEST_BYTES = 32 * 2 ** 20;

  const table = remote(() => ask(api.GET('/v1/regime/table')), onCatalogueChange);
  let picker = $state<HTMLInputElement>();
  let busy = $state(false);
  let error = $state('');

  async function load() {
    const file = picker?.files?.[0];
    if (!picker || !file) return;
    // Otherwise the same file, once corrected, could not be chosen again.
    picker.value = '';
    if (file.size > LARGEST_BYTES) return void (error = t('regime-file-too-large'));
    [busy, error] = [true, ''];
    try {
      await ask(api.PUT('/v1/regime/table', { body: { name: file.name, file: await base64Of(file) } }));
      say(t('tax-table-loaded'));
      table.reload();
    } catch (thrown) {
      error = refusal(thrown).message;
    }
    busy = false;
  }
</script>

<Loaded from={table}>
  {#snippet children({ title, help, edition, unlisted_products: unlisted })}
    <section class="card stack" aria-label={title} aria-busy={busy}>
      <div>
        <h2>{title}</h2>
        <p class="muted">{help}</p>
      </div>
      {#if edition}
        <p>
          {t('tax-table-edition', {
            version: edition.version,
            until: calendarDay(edition.valid_until),
            rows: decimal(String(edition.rows)),
          })}
        </p>
      {/if}
      {#if unlisted > 0}<p class="note warn">{t('tax-table-unlisted', { count: unlisted })}</p>{/if}
      {#if error}<p class="note bad" role="alert">{error}</p>{/if}
      <div class="actions">
        <!-- The browser's own button would be in the browser's language. -->
        <input hidden type="file" accept=".csv,.txt,.xlsx" bind:this={picker} onchange={load} />
        <button class="button" disabled={busy} onclick={() => picker?.click()}>
          <FileUp size={18} />{busy ? t('common-loading') : t('regime-choose-file')}
        </button>
      </div>
    </section>
  {/snippet}
</Loaded>
