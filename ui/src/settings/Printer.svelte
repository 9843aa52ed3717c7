<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { once, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { dateTime } from '../i18n/format';
  import { draft } from '../kit/draft.svelte';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { objectionTo } from '../kit/validity';
  import { shop } from '../shell/shop.svelte';
  import { attempt, say } from '../shell/toast.svelte';
  import { printerTone } from './printer-tone';
  import PrinterLink from './PrinterLink.svelte';
  import PrinterProfile from './PrinterProfile.svelte';

  const status = $derived(shop.status?.printer);
  const jobs = remote(() => ask(api.GET('/v1/print-jobs')));
  const saved = remote(() => ask(api.GET('/v1/printer')));
  const options = remote(() => ask(api.GET('/v1/printer/options')), once);

  const form = draft<Schemas['Printer']>(() => {
    const profile = options.value?.presets[0]?.profile;
    const blank = profile && { link: { kind: 'network', host: '', port: 9100 } as const, profile, drawer: true };
    return saved.value && (saved.value.printer ?? blank);
  });

  const save = () =>
    form
      .save(async (body) => {
        if (!saved.value?.printer) return form.values && ask(api.PUT('/v1/printer', { body: form.values }));
        // Saving has the printer looked at anew, and some take that badly just before a test page.
        return Object.keys(body).length > 0 && ask(api.PATCH('/v1/printer', { body }));
      })
      .then(saved.reload);
  function test({ currentTarget: { form: fields } }: { currentTarget: HTMLButtonElement }) {
    const objection = fields ? objectionTo(fields) : undefined;
    if (objection) say(objection, 'bad');
    if (objection === undefined)
      void attempt(() => save().then(() => ask(api.POST('/v1/print-jobs', { body: {} }))), t('receipt-sent'));
  }

  function nameOf(job: Schemas['PrintJob']) {
    if (job.holder_id) return t('printer-balance-paper');
    if (job.transaction_id) return t('receipt-label');
    return job.report_id ? t('shift-report') : t('printer-test-page');
  }

  const remove = () => attempt(() => ask(api.DELETE('/v1/printer')));
  const drop = (id: string) => attempt(() => ask(api.DELETE('/v1/print-jobs/{id}', byId(id))));
</script>

{#if status?.condition}
  <p class="note {printerTone(status.condition)}">
    {t(`printer-condition-${status.condition}`)}{status.detail ? `: ${status.detail}` : ''}
  </p>
{/if}

<Loaded from={options}>
  {#snippet children({ found, presets })}
    {#if form.values}
      <div class="card">
        <Form submit={t('common-save')} done={t('common-saved')} onsubmit={save}>
          <PrinterLink bind:link={form.values.link} {found} />
          <PrinterProfile bind:profile={form.values.profile} {presets} />
          <label class="tick"><input type="checkbox" bind:checked={form.values.drawer} />{t('printer-drawer')}</label>
          {#snippet others()}
            {#if status?.condition}<button type="button" class="button quiet danger" onclick={remove}>
                {t('printer-remove')}
              </button>{/if}
            <button type="button" class="button" onclick={test}>{t('printer-test')}</button>
          {/snippet}
        </Form>
      </div>
    {/if}
  {/snippet}
</Loaded>

{#if jobs.value?.data.length}
  <h2>{t('printer-jobs')}</h2>
  <ul class="card flush divided">
    {#each jobs.value.data as job (job.id)}
      <li class="row">
        <p class="grow">
          {nameOf(job)}
          <time class="muted small">{dateTime(job.created_at)}</time>
        </p>
        <button class="button quiet danger" disabled={job.status === 'printing'} onclick={() => drop(job.id)}>
          {t('common-remove')}
        </button>
      </li>
    {/each}
  </ul>
{/if}
