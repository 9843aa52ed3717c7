<script lang="ts">
  import { refusal } from '../api/client';
  import { once, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Awaiting from './Awaiting.svelte';
  import { tender, type Paying } from './payment.svelte';
  import { till } from './till.svelte';
  import Verdict from './Verdict.svelte';

  let { paying }: { paying: Paying } = $props();
  /** The basket may have become cheaper since a blocked sale. */
  const objection = remote(() => tender(paying.parts).then(() => undefined, refusal), once);
  const isOverpaid = $derived(objection.value?.code === 'overpaid');

  function onkeydown(event: KeyboardEvent) {
    const isOnButton = event.target instanceof HTMLButtonElement;
    if (event.key === 'Enter' && !isOnButton && !isOverpaid && document.querySelectorAll('dialog[open]').length === 1)
      void paying.takeNothing();
  }
</script>

<svelte:window {onkeydown} />

<Awaiting means={t('sell-total')} amount={paying.basket.total}>
  {#if isOverpaid}<p class="note bad" role="alert">{t('charge-overpaid')}</p>{:else}
    <p class="note {paying.remark ? 'warn' : 'good'}" role="status">
      {paying.remark}
      {t('charge-covers-all')}
    </p>
    <Verdict {paying} />
    <button type="button" class="button large primary" disabled={till.paying} onclick={paying.takeNothing}>
      {t('charge-finish')} <kbd>{t('common-enter-key')}</kbd>
    </button>
  {/if}
</Awaiting>
