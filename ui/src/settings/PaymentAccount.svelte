<script lang="ts">
  import { tick } from 'svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Confirm from '../kit/Confirm.svelte';
  import { draft } from '../kit/draft.svelte';
  import Form from '../kit/Form.svelte';
  import Fields from '../regime/Fields.svelte';

  let { account, reload }: { account: Schemas['PaymentAccount']; reload: () => Promise<void> } = $props();
  const { provider, title, help, fields, settings, is_testable } = $derived(account);
  const at = $derived({ params: { path: { provider } } });
  const secrets = $derived(fields.filter(({ kind }) => kind === 'secret' || kind === 'file'));

  const stored = $derived(
    Object.fromEntries(fields.map(({ name, suggestion }) => [name, settings ? (settings[name] ?? '') : suggestion])),
  );
  const form = draft(() => stored);

  async function save() {
    // It is sent whole, so the untouched fields must be the latest.
    await reload().then(tick);
    await form.save(() => ask(api.PUT('/v1/payment-accounts/{provider}', { ...at, body: form.values ?? stored })));
    await reload().then(tick);
    form.values = { ...stored };
  }
</script>

<section class="card stack" aria-label={title}>
  <Form submit={t('common-save')} done={t('common-saved')} onsubmit={save}>
    <div>
      <h2 class="row">
        {title}{#if settings}<span class="badge good">{t('payments-set-up')}</span>{/if}
      </h2>
      <p class="muted">{help}</p>
    </div>
    <Fields
      {fields}
      mayStayBlank={Boolean(settings)}
      bind:values={() => form.values ?? stored, (typed) => (form.values = typed)}
    />
    {#if settings && secrets.length > 0}<p class="muted small">{t('payments-secrets-kept')}</p>{/if}
  </Form>
  {#if settings}
    {#snippet remove()}
      <Confirm
        label={t('payments-remove')}
        question={t('payments-remove-question', { provider: title })}
        onconfirm={() => ask(api.DELETE('/v1/payment-accounts/{provider}', at)).then(reload)}
      />
    {/snippet}
    {#if is_testable}
      <Form
        submit={t('payments-test')}
        done={t('payments-test-passed', { provider: title })}
        onsubmit={() => ask(api.POST('/v1/payment-accounts/{provider}/test', at))}
        others={remove}
      />
    {:else}
      <div class="actions">{@render remove()}</div>
    {/if}
  {/if}
</section>
