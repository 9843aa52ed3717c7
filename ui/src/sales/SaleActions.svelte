<script lang="ts">
  import { onDestroy } from 'svelte';
  import { api, ask, byId, type Schemas, type Transaction } from '../api/client';
  import { t } from '../i18n';
  import { isUnderWay } from '../input/gestures';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { shop } from '../shell/shop.svelte';
  import { attempt, say } from '../shell/toast.svelte';
  import Correction from './Correction.svelte';
  import ReturnRecipient from './ReturnRecipient.svelte';
  import { reversalWords } from './reversal-words';

  let { sale, onreversed }: { sale: Transaction; onreversed?: (answer: Transaction) => void } = $props();
  let open = $state<'reverse' | 'correct' | 'leave' | 'return'>();
  let customer = $state<Schemas['Customer']>();
  let reason = $state('');
  const onclose = () => ([open, customer] = [undefined, undefined]);
  // A sale that another manager settles leaves the queue, and takes its open form with it.
  onDestroy(() => open && !isUnderWay() && say(t('queue-overtaken'), 'bad'));

  const words = $derived(reversalWords(sale));
  const isOwed = $derived(
    shop.status?.uses.goods_invoices && sale.document.state === 'owed' && !sale.document.left_to_accountant,
  );

  const retry = (entryId: string) =>
    attempt(() => ask(api.POST('/v1/retry-queue/{id}/retry', byId(entryId))), t('queue-retrying'));
  const reverse = () =>
    ask(api.POST('/v1/transactions/{id}/cancel', { ...byId(sale.id), body: { reason, customer } }))
      .then(onreversed)
      .then(onclose);
  const issueReturn = () =>
    ask(api.POST('/v1/transactions/{id}/return-invoice', { ...byId(sale.id), body: { customer } })).then(onclose);
  const leave = () =>
    ask(api.POST('/v1/transactions/{id}/leave-to-accountant', { ...byId(sale.id), body: { reason } })).then(onclose);
</script>

{#if sale.kept_by !== undefined}
  <span class="muted small">{t('computers-kept-by', { computer: sale.kept_by ?? '' })}</span>
{:else if sale.documents.some(({ correctable }) => correctable)}
  <button class="button primary" onclick={() => (open = 'correct')}>{t('correct-action')}</button>
{:else if sale.queue_entry}
  {const { id, status } = $derived(sale.queue_entry)}
  <button class="button" disabled={status === 'processing'} onclick={() => retry(id)}>{t('queue-retry')}</button>
{/if}
{#if sale.may_issue_return}
  <button class="button primary" onclick={() => (open = 'return')}>{t('return-issue')}</button>
{/if}
{#if sale.may_leave_to_accountant || (isOwed && sale.kept_by === undefined)}
  <button class="button" onclick={() => (open = 'leave')}>{t('leave-action')}</button>
{/if}
{#if sale.may_cancel}
  <button class="button danger" onclick={() => (open = 'reverse')}>{t('reverse-action')}</button>
{/if}

{#if open === 'reverse'}
  <Dialog title={t('reverse-title', { number: sale.document.number })} {onclose} wide={sale.reverses_by_return}>
    <Form
      submit={t(sale.refund_of ? 'reverse-refund-confirm' : 'reverse-confirm')}
      done={words.done}
      onsubmit={reverse}
    >
      <p class="muted">{words.warning}</p>
      {#if sale.reverses_by_return}<p class="note warn">{t('return-instead')}</p>{/if}
      <label class="field">
        <span>{t('reverse-reason')}</span><input bind:value={reason} required maxlength="500" />
      </label>
      {#if sale.reverses_by_return}<ReturnRecipient saleId={sale.id} bind:customer />{/if}
    </Form>
  </Dialog>
{:else if open === 'return'}
  <Dialog title="{t('return-invoice')}: {sale.document.number}" {onclose} wide>
    <Form submit={t('return-issue')} done={t('return-issued', { count: 1 })} onsubmit={issueReturn}>
      <p class="note warn">{t('return-not-twice')}</p>
      <ReturnRecipient saleId={sale.id} bind:customer />
    </Form>
  </Dialog>
{:else if open === 'leave'}
  <Dialog title="{t('leave-action')}: {sale.document.number}" {onclose}>
    <Form submit={t('leave-confirm')} done={t('leave-done', { number: sale.document.number })} onsubmit={leave}>
      <p class="muted">{t(sale.document.state === 'owed' ? 'return-leave-hint' : 'leave-hint')}</p>
      <label class="field">
        <span>{t('reverse-reason')}</span><input bind:value={reason} required maxlength="500" />
      </label>
    </Form>
  </Dialog>
{:else if open === 'correct'}
  <Correction {sale} {onclose} />
{/if}
