<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import MailLog from './MailLog.svelte';
  import MailServer from './MailServer.svelte';

  const saved = remote(() => ask(api.GET('/v1/mail-server')));
  let to = $state('');
</script>

<Loaded from={saved}>
  {#snippet children({ server })}
    <MailServer server={server ?? undefined} reload={saved.reload} />
    {#if server}
      <div class="card">
        <Form
          submit={t('mail-test')}
          done={t('mail-test-taken', { to })}
          onsubmit={() => ask(api.POST('/v1/mail-server/test', { body: { to } }))}
        >
          <label class="field">
            <span>{t('mail-test-to')}</span>
            <input type="email" bind:value={to} required maxlength="254" />
            <span class="muted small">{t('mail-test-hint', { host: server.host })}</span>
          </label>
        </Form>
      </div>
    {/if}
    <MailLog />
  {/snippet}
</Loaded>
