<script lang="ts">
  import { Upload } from '@lucide/svelte';
  import { api, ask, refusal, type Schemas } from '../api/client';
  import { contentOf } from '../catalogue/chosen-file';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import ImportPreview from './ImportPreview.svelte';

  let asking = $state(false);
  let chosen = $state.raw<File>();
  let checked = $state.raw<{ file: string; report: Schemas['CustomerImport'] }>();
  let result = $state.raw<Schemas['CustomerImport']>();
  let error = $state('');
  let busy = $state(false);
  let picker = $state<HTMLInputElement>();

  const send = (file: string, dry_run: boolean) => ask(api.POST('/v1/customers/import', { body: { file, dry_run } }));
  const start = () => ([asking, chosen, checked, result, error] = [true, undefined, undefined, undefined, '']);
  const onclose = () => (asking = false);

  async function choose({ currentTarget: field }: { currentTarget: HTMLInputElement }) {
    const picked = field.files?.[0];
    // Otherwise the same file, once corrected, could not be chosen again.
    field.value = '';
    if (!picked) return;
    [chosen, checked, error] = [picked, undefined, ''];
    try {
      const file = await contentOf(picked);
      const report = await send(file, true);
      if (picked === chosen) checked = { file, report };
    } catch (thrown) {
      if (picked === chosen) error = refusal(thrown).message;
    }
  }

  async function apply(file: string) {
    busy = true;
    result = await send(file, false).finally(() => (busy = false));
  }
</script>

<button class="button" onclick={start}><Upload size={18} />{t('customers-import')}</button>

{#if asking}
  <Dialog title={t('customers-import-title')} {onclose} locked={busy} wide>
    {#if result}
      <p class="note good" role="status">{t('customers-imported', { added: result.added, changed: result.changed })}</p>
      <div class="actions">
        <button class="button primary" onclick={onclose} {@attach (button) => button.focus()}>
          {t('common-done')}
        </button>
      </div>
    {:else}
      <p class="muted">{t('customers-import-hint')}</p>
      <div class="row">
        <button class={['button', { primary: !chosen }]} data-first disabled={busy} onclick={() => picker?.click()}>
          {t(chosen ? 'import-another' : 'import-choose')}
        </button>
        <b class="grow">{chosen?.name}</b>
        <input type="file" accept=".csv,.tsv,.txt,.xlsx" hidden bind:this={picker} onchange={choose} />
      </div>
      {#if error}
        <p class="note bad" role="alert">{error}</p>
      {:else if checked}
        {const { file, report } = $derived(checked)}
        {#if report.problems.length === 0 && report.added + report.changed > 0}
          <Form submit={t('customers-import-title')} onsubmit={() => apply(file)}><ImportPreview {report} /></Form>
        {:else}
          <ImportPreview {report} />
        {/if}
      {:else if chosen}
        <p class="muted" role="status">{t('import-reading')}</p>
      {/if}
    {/if}
  </Dialog>
{/if}
