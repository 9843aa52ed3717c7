<script lang="ts">
  import { onDestroy } from 'svelte';
  import { api, ask, byId, type Transaction } from '../api/client';
  import { t } from '../i18n';
  import { isUnderWay } from '../input/gestures';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { attempt, say } from '../shell/toast.svelte';
  import Correction from './Correction.svelte';
  import { reversalWords } from './reversal-words';

  let { sale, onreversed }: { sale: Transaction; onreversed?: (answer: Transaction) => void } = $props();
  let open = $state<'reverse' | 'correct' | 'leave'>();
  let reason = $state('');
  const onclose = () => (open = undefined);
  // A sale that another manager settles leaves the queue, and takes its open form with it.
  onDestroy(() => open && !isUnderWay() && say(t('queue-overtaken'), 'bad'));

  const words = $derived(reversalWords(sale));

  const retry = (entryId: string) =>
    attempt(() => ask(api.POST('/v1/retry-queue/{id}/retry', byId(entryId))), t('queue-retrying'));
  const reverse = () =>
    ask(api.POST('/v1/transactions/{id}/cancel', { ...byId(sale.id), body: { reason } }))
      .then(onreversed)
      .then(onclose);
  const leave = () =>
    ask(api.POST('/v1/transactions/{id}/leave-to-accountant', { ...byId(sale.id), body: { reason } })).then(onclose);
</script>

{#if sale.documents.some(({ correctable }) => correctable)}
  <button class="button primary" onclick={() => (open = 'correct')}>{t('correct-action')}</button>
{:else if sale.queue_entry}
  {const { id, status } = $derived(sale.queue_entry)}
  <button class="button" disabled={status === 'processing'} onclick={() => retry(id)}>{t('queue-retry')}</button>
{/if}
{#if sale.may_leave_to_accountant}
  <button class="button" onclick={() => (open = 'leave')}>{t('leave-action')}</button>
{/if}
{#if sale.may_cancel}
  <button class="button danger" onclick={() => (open = 'reverse')}>{t('reverse-action')}</button>
{/if}

{#if open === 'reverse'}
  <Dialog title={t('reverse-title', { number: sale.document.number })} {onclose}>
    <Form submit={t('reverse-confirm')} done={words.done} onsubmit={reverse}>
      <p class="muted">{words.warning}</p>
      <label class="field">
        <span>{t('reverse-reason')}</span><input bind:value={reason} required maxlength="500" />
      </label>
    </Form>
  </Dialog>
{:else if open === 'leave'}
  <Dialog title="{t('leave-action')}: {sale.document.number}" {onclose}>
    <Form submit={t('leave-confirm')} done={t('leave-done', { number: sale.document.number })} onsubmit={leave}>
      <p class="muted">{t('leave-hint')}</p>
      <label class="field">
        <span>{t('reverse-reason')}</span><input bind:value={reason} required maxlength="500" />
      </label>
    </Form>
  </Dialog>
{:else if open === 'correct'}
  <Correction {sale} {onclose} />
{/if}
