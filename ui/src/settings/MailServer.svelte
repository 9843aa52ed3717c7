<script lang="ts">
  import { tick } from 'svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { everyOf } from '../api/enums';
  import { t } from '../i18n';
  import Confirm from '../kit/Confirm.svelte';
  import { draft } from '../kit/draft.svelte';
  import Form from '../kit/Form.svelte';
  import WholeField from '../kit/WholeField.svelte';

  type Security = Schemas['MailServer']['security'];
  const SECURITIES = everyOf<Security>()(['starttls', 'tls', 'none']);
  const USUAL_PORTS: Record<Security, number> = { starttls: 587, tls: 465, none: 25 };

  let { server, reload }: { server?: Schemas['MailServer']; reload: () => Promise<void> } = $props();
  const stored = $derived({
    host: server?.host ?? '',
    port: server?.port ?? USUAL_PORTS.starttls,
    security: server?.security ?? 'starttls',
    username: server?.username ?? '',
    from: server?.from ?? '',
  });
  const form = draft(() => stored);
  const values = $derived(form.values ?? stored);
  let password = $state('');

  function secure(security: Security) {
    if (values.port === USUAL_PORTS[values.security]) values.port = USUAL_PORTS[security];
    values.security = security;
  }

  async function save() {
    // It is sent whole, so the untouched fields must be the latest.
    await reload().then(tick);
    await form.save(() => ask(api.PUT('/v1/mail-server', { body: { ...values, password: password || undefined } })));
    password = '';
    await reload();
  }
</script>

<div class="card">
  <Form submit={t('common-save')} done={t('common-saved')} onsubmit={save}>
    <div class="halves">
      <label class="field">
        <span>{t('mail-from')}</span><input bind:value={values.from} inputmode="email" required maxlength="254" />
      </label>
      <label class="field">
        <span>{t('mail-host')}</span>
        <input bind:value={values.host} placeholder="smtp.example.com" required maxlength="253" />
      </label>
      <label class="field">
        <span>{t('mail-security')}</span>
        <select bind:value={() => values.security, secure}>
          {#each SECURITIES as option (option)}<option value={option}>{t(`mail-security-${option}`)}</option>{/each}
        </select>
      </label>
      <WholeField label={t('printer-port')} least={1} most={65_535} bind:value={values.port} />
      <label class="field">
        <span>{t('mail-username')}</span><input bind:value={values.username} autocomplete="off" maxlength="254" />
      </label>
      <label class="field">
        <span>{t('mail-password')}</span>
        <input
          type="password"
          autocomplete="new-password"
          placeholder={server?.has_password ? t('mail-password-kept') : ''}
          bind:value={password}
        />
      </label>
    </div>
    {#if values.security === 'none'}<p class="note warn">{t('mail-unencrypted')}</p>{/if}
    <p class="muted small">{t('mail-hint')}</p>
  </Form>
</div>
{#if server}
  <div class="actions">
    <Confirm
      label={t('mail-remove')}
      question={t('mail-remove-question')}
      onconfirm={() => ask(api.DELETE('/v1/mail-server')).then(reload)}
    />
  </div>
{/if}

<style>
  .halves {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(max(170px, 40%), 1fr));
    gap: 14px;
  }
</style>
