<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { loadCharge, meansOf } from '../charges/charge';
  import Ruling from '../charges/Ruling.svelte';
  import { t } from '../i18n';
  import Loaded from '../kit/Loaded.svelte';
  import { attempt } from '../shell/toast.svelte';
  import Awaiting from './Awaiting.svelte';
  import type { Paying } from './payment.svelte';
  import { till } from './till.svelte';

  let { id, paying }: { id: string; paying: Paying } = $props();
  const own = untrack(() => id);
  const latest = remote(() => loadCharge(own));

  $effect(() => {
    const charge = latest.value;
    if (charge) untrack(() => void paying.follow(charge));
  });

  const cancel = () => attempt(() => ask(api.POST('/v1/charges/{id}/cancel', byId(own))).then(latest.reload));

  /** Leaving a charge that the customer can still pay means cancelling it. Returns whether it did so. */
  export function cancelInsteadOfClosing() {
    const isPayable = !latest.value || (latest.value.state === 'waiting' && !latest.value.was_cancelled);
    if (isPayable && !latest.error) void cancel();
    return isPayable && !latest.error;
  }
</script>

<Loaded from={latest}>
  {#snippet children(charge)}
    {const isUnknown = $derived(charge.state === 'unknown')}
    <Awaiting means={meansOf(charge)} amount={charge.amount} code={till.basket?.pix_code}>
      <p class="note {isUnknown ? 'bad' : 'plain'} sentence" role={isUnknown ? 'alert' : 'status'}>{charge.message}</p>
      {#if charge.last_error}<p class="muted small">{charge.last_error}</p>{/if}
      {#if charge.was_cancelled && !isUnknown && charge.method === 'card'}<p class="muted small">
          {t('charge-stop-takes-time')}
        </p>{/if}
      <span class="grow"></span>
      {#if !charge.was_cancelled}
        <button type="button" class="button large" onclick={cancel}>
          {t('charge-cancel')}
          {#if !isUnknown}<kbd>Esc</kbd>{/if}
        </button>
      {/if}
      {#if isUnknown || charge.was_cancelled}
        <p class="muted small">{t('charge-manager-may')}</p>
        <div class="row wrap">
          <Ruling {charge} verdict="saw_approved" />
          <Ruling {charge} verdict="take_other_payment" />
        </div>
      {/if}
    </Awaiting>
  {/snippet}
</Loaded>

<style>
  .sentence {
    font-size: 20px;
    font-weight: 600;
  }
</style>
