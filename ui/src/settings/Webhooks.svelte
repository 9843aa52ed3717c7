<script lang="ts">
  import { api, ask, shownOnce, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import ShownOnce from '../kit/ShownOnce.svelte';
  import Webhook from './Webhook.svelte';

  const EVENT_NAMES = {
    'fiscalization.completed': 'webhooks-event-completed',
    'fiscalization.dead_letter': 'webhooks-event-dead-letter',
  } as const;

  const every: Schemas['WebhookEvent'][] = ['fiscalization.completed', 'fiscalization.dead_letter'];
  let url = $state('');
  let events = $state(every);
  let secret = $state('');
  const webhooks = remote(() => ask(api.GET('/v1/webhooks')));

  async function add() {
    secret = shownOnce((await ask(api.POST('/v1/webhooks', { body: { url, events } }))).secret);
    url = '';
  }
</script>

<div class="card">
  <Form submit={t('webhooks-add')} onsubmit={add}>
    <label class="field">
      <span>{t('webhooks-url')}</span><input bind:value={url} required placeholder="https://" />
    </label>
    <div>
      {#each every as event (event)}
        <label class="tick">
          <input type="checkbox" value={event} bind:group={events} />{t(EVENT_NAMES[event])}
        </label>
      {/each}
    </div>
  </Form>
</div>

<Loaded from={webhooks}>
  {#snippet children({ data })}
    {#each data as webhook (webhook.id)}<Webhook {webhook} />{:else}<p class="card muted">
        {t('webhooks-none')}
      </p>{/each}
  {/snippet}
</Loaded>

{#if secret}<ShownOnce
    title={t('webhooks-secret')}
    hint={t('common-shown-once')}
    {secret}
    onclose={() => (secret = '')}
  />{/if}
