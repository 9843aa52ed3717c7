<script lang="ts">
  import { isOffice } from '../api/host';
  import { t } from '../i18n';
  import Choice from '../kit/Choice.svelte';
  import NumberField from '../kit/NumberField.svelte';
  import ImportChanges from './ImportChanges.svelte';
  import ImportColumns from './ImportColumns.svelte';
  import ImportProblems from './ImportProblems.svelte';
  import ImportQuestions from './ImportQuestions.svelte';
  import type { Upload } from './upload.svelte';

  const TYPING_MS = 300;

  let { upload = $bindable() }: { upload: Upload } = $props();
  const isBlocked = $derived(upload.hasOpenQuestion || Boolean(upload.preview?.problem_count));
  const mended = $derived(upload.mends.length + upload.rates.length);

  $effect(() => {
    void upload.choices;
    const timer = setTimeout(() => void upload.check(), TYPING_MS);
    return () => clearTimeout(timer);
  });
</script>

{#snippet failure()}
  <div class="note bad row" role="alert">
    <p class="grow">{upload.error}</p>
    <button class="button" onclick={() => upload.retry()}>{t('common-try-again')}</button>
  </div>
{/snippet}

{#if upload.preview && upload.roles}
  <fieldset disabled={upload.importing}>
    <div class="halves">
      <div class="stack">
        <ImportQuestions {upload} />
        <div class="card stack">
          <Choice
            legend={t('import-tax-question')}
            options={['included', 'excluded']}
            label={(answer) => t(`import-tax-answer-${answer}`)}
            hint={(answer) => t(`import-tax-answer-${answer}-hint`)}
            bind:value={upload.prices}
          />
          <NumberField label={t('import-default-rate')} kind="rate" bind:value={upload.taxPercent} />
          {#if isOffice}<p class="note plain">{t('office-import-stock')}</p>{:else}<label class="tick">
              <input type="checkbox" bind:checked={upload.keepStock} />{t('import-keep-stock')}
            </label>{/if}
        </div>
        <ImportColumns columns={upload.columns} unused={upload.preview.unused_roles} bind:roles={upload.roles} />
      </div>
      <div class="stack" aria-busy={!upload.isCurrent}>
        {#if mended > 0}
          <div class="note plain row">
            <p class="grow">{t('import-mended', { count: mended })}</p>
            <button class="button" onclick={() => upload.undoMends()}>{t('import-undo-mends')}</button>
          </div>
        {/if}
        {#if upload.hasOpenQuestion}
          <p class="note warn" role="alert">{t('import-answer-first')}</p>
        {:else if isBlocked}
          <ImportProblems report={upload.preview} {upload} />
        {:else}
          <ImportChanges report={upload.preview} />
        {/if}
      </div>
    </div>
  </fieldset>
  <div class="card stack verdict">
    {#if upload.error}{@render failure()}{/if}
    <div class="row wrap">
      <p class="muted" role="status">
        {#if upload.importing}{t('import-under-way')}
        {:else if !upload.isCurrent}{t('import-reading')}
        {:else}{isBlocked ? t('import-blocked') : t('import-all-or-nothing')}{/if}
      </p>
      <span class="grow">
        {#if upload.importing && upload.percent > 0}
          <progress max="100" value={upload.percent} aria-label={t('import-under-way')}></progress>
        {:else if upload.importing}
          <progress aria-label={t('import-under-way')}></progress>
        {/if}
      </span>
      {#if upload.preview.bad_rows > 0 && !upload.hasOpenQuestion}
        <label class="tick">
          <input type="checkbox" disabled={upload.importing} bind:checked={upload.skipBadRows} />
          {t('import-skip', { count: upload.preview.bad_rows })}
        </label>
      {/if}
      <button
        class="button primary"
        disabled={isBlocked || !upload.isCurrent || upload.importing || Boolean(upload.error)}
        onclick={() => upload.apply()}
      >
        {t('import-action')}
      </button>
    </div>
  </div>
{:else if upload.error}
  {@render failure()}
{:else}
  <div class="card stack muted reading">
    <p role="status">{t('import-reading')}</p>
    <progress aria-hidden="true"></progress>
  </div>
{/if}

<style>
  .halves {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(330px, 1fr));
    gap: 14px;
  }
  .verdict {
    position: sticky;
    bottom: var(--footer-offset, 0);
    padding: 10px 10px 10px 18px;
    box-shadow: var(--shadow);
  }
  .verdict .tick {
    margin-right: 10px;
    font-weight: 600;
  }
  .reading {
    padding: 48px;
    text-align: center;
  }
  progress {
    display: block;
    width: 100%;
    accent-color: var(--accent);
  }
</style>
