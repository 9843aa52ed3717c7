<script lang="ts">
  import { api, ask, byId, Refusal, type Schemas } from '../../api/client';
  import { contentOf } from '../../catalogue/chosen-file';
  import FilePicker from '../../catalogue/FilePicker.svelte';
  import ProblemList from '../../catalogue/ProblemList.svelte';
  import { t } from '../../i18n';
  import Choice from '../../kit/Choice.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import Form from '../../kit/Form.svelte';
  import NumberField from '../../kit/NumberField.svelte';

  const WEEK_HOURS = 168;

  let { id, onclose }: { id: string; onclose: () => void } = $props();
  let file = $state.raw<File>();
  let mode = $state<'replaces' | 'adds'>('replaces');
  let hours = $state('');
  let taken = $state.raw<Schemas['CountedFile']>();

  async function send() {
    if (!file) throw new Refusal(t('import-choose'), 'file_needed');
    const body = {
      file: await contentOf(file),
      adds: mode === 'adds',
      counted_minutes_ago: Math.round(Number(hours) * 60),
    };
    taken = await ask(api.POST('/v1/stocktakes/{id}/file', { ...byId(id), body }));
  }
</script>

<Dialog title={t('stocktake-file')} {onclose}>
  {#if taken}
    <p class={['note', taken.products > 0 ? 'good' : 'warn']} role="status">
      {t('stocktake-counted-products', { count: taken.products })}
    </p>
    {#if taken.warning}<p class="note warn">{taken.warning}</p>{/if}
    {#if taken.problem_count > 0}
      <h3>{t('stocktake-file-left-out', { count: taken.problem_count })}</h3>
      <ProblemList problems={taken.problems} total={taken.problem_count} />
    {/if}
    <div class="actions"><button class="button primary" onclick={onclose}>{t('common-done')}</button></div>
  {:else}
    <Form submit={t('delivery-read-file')} onsubmit={send}>
      <FilePicker chosen={file?.name} hint={t('stocktake-file-hint')} small onchoose={(chosen) => (file = chosen)} />
      <Choice
        legend={t('stocktake-file-mode')}
        options={['replaces', 'adds']}
        label={(option) => t(`stocktake-mode-${option}`)}
        hint={(option) => t(`stocktake-mode-${option}-hint`)}
        bind:value={mode}
      />
      <NumberField
        label={t('stocktake-file-age')}
        hint={t('stocktake-file-age-hint')}
        kind="hours"
        bounds={{ most: WEEK_HOURS }}
        placeholder="0"
        bind:value={hours}
      />
    </Form>
  {/if}
</Dialog>
