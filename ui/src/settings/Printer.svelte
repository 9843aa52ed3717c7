<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { dateTime } from '../i18n/format';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { onAnyChange, shop } from '../shell/shop.svelte';
  import { attempt } from '../shell/toast.svelte';
  import { printerTone } from './printer-tone';
  import PrinterLink from './PrinterLink.svelte';
  import PrinterProfile from './PrinterProfile.svelte';

  let printer = $state<Schemas['Printer']>();
  const status = $derived(shop.status?.printer);
  const jobs = remote(() => ask(api.GET('/v1/print-jobs')), onAnyChange);
  const options = remote(async () => {
    const [saved, loaded] = await Promise.all([ask(api.GET('/v1/printer')), ask(api.GET('/v1/printer/options'))]);
    const profile = loaded.presets[0]?.profile;
    printer =
      saved.printer ??
      (profile && { link: { kind: 'network', host: '', port: 9100 }, profile: { ...profile }, drawer: true });
    return loaded;
  });

  const save = async () => printer && ask(api.PUT('/v1/printer', { body: printer }));
  const test = () => attempt(() => save().then(() => ask(api.POST('/v1/print-jobs', { body: {} }))), t.receipt.sent);
  const remove = () => attempt(() => ask(api.DELETE('/v1/printer')));
  const drop = (id: string) => attempt(() => ask(api.DELETE('/v1/print-jobs/{id}', byId(id))));
</script>

{#if status?.condition}
  <p class="note {printerTone(status.condition)}">
    {t.printer.condition[status.condition]}{status.detail ? `: ${status.detail}` : ''}
  </p>
{/if}

<Loaded from={options}>
  {#snippet children({ found, presets })}
    {#if printer}
      <div class="card">
        <Form submit={t.common.save} done={t.common.saved} onsubmit={save}>
          <PrinterLink bind:link={printer.link} {found} />
          <PrinterProfile bind:profile={printer.profile} {presets} />
          <label class="tick"><input type="checkbox" bind:checked={printer.drawer} />{t.printer.drawer}</label>
          {#snippet others()}
            {#if status?.condition}<button type="button" class="button quiet danger" onclick={remove}>
                {t.printer.remove}
              </button>{/if}
            <button type="button" class="button" onclick={test}>{t.printer.test}</button>
          {/snippet}
        </Form>
      </div>
    {/if}
  {/snippet}
</Loaded>

{#if jobs.value?.data.length}
  <h2>{t.printer.jobs}</h2>
  <ul class="card flush divided">
    {#each jobs.value.data as job (job.id)}
      <li class="row">
        <p class="grow">
          {job.transaction_id ? t.receipt.label : job.report_id ? t.shift.report : t.printer.testPage}
          <time class="muted small">{dateTime(job.created_at)}</time>
        </p>
        <button class="button quiet danger" disabled={job.status === 'printing'} onclick={() => drop(job.id)}>
          {t.common.remove}
        </button>
      </li>
    {/each}
  </ul>
{/if}
