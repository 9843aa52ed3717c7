<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { dateTime } from '../i18n/format';
  import Confirm from '../kit/Confirm.svelte';
  import Pager from '../kit/Pager.svelte';
  import { attempt } from '../shell/toast.svelte';

  let { webhook }: { webhook: Schemas['Webhook'] } = $props();
  let offset = $state(0);
  const id = $derived(webhook.id);
  const log = remote(() =>
    ask(api.GET('/v1/webhooks/{id}/deliveries', { params: { path: { id }, query: { offset, limit: 5 } } })),
  );

  function standing({ delivered_at, next_try_at }: Schemas['Delivery']) {
    if (delivered_at) return ['good', t('webhooks-delivered')];
    return next_try_at ? ['warn', t('webhooks-waiting')] : ['bad', t('webhooks-failed')];
  }
</script>

<ul class="card flush divided">
  <li class="row">
    <div class="grow">
      <b>{webhook.url}</b>
      <p class="muted small">{webhook.events.join(', ')}</p>
    </div>
    <button class="button" onclick={() => attempt(() => ask(api.POST('/v1/webhooks/{id}/test', byId(id))))}>
      {t('webhooks-test')}
    </button>
    <Confirm
      label={t('common-remove')}
      question={t('webhooks-remove-question')}
      onconfirm={() => ask(api.DELETE('/v1/webhooks/{id}', byId(id)))}
    />
  </li>
  {#each log.value?.data ?? [] as delivery (delivery.id)}
    {const [tone, words] = $derived(standing(delivery))}
    <li class="row small">
      <div class="grow">
        <code>{delivery.event}</code>
        <span class="muted">· {dateTime(delivery.created_at)} · {t('webhooks-tries', { count: delivery.tries })}</span>
        <p>{delivery.last_error}</p>
      </div>
      <span class="badge {tone}">{words}</span>
    </li>
  {:else}
    <li class="muted small">{log.error ?? t('webhooks-no-deliveries')}</li>
  {/each}
</ul>
{#if log.value}<Pager list={log.value} bind:offset />{/if}
