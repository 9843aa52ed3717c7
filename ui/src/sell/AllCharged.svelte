<script lang="ts">
  import { t } from '../i18n';
  import Awaiting from './Awaiting.svelte';
  import type { Paying } from './payment.svelte';
  import { till } from './till.svelte';
  import Verdict from './Verdict.svelte';

  let { paying }: { paying: Paying } = $props();

  function onkeydown(event: KeyboardEvent) {
    const isOnButton = event.target instanceof HTMLButtonElement;
    if (event.key === 'Enter' && !isOnButton && document.querySelectorAll('dialog[open]').length === 1)
      void paying.takeNothing();
  }
</script>

<svelte:window {onkeydown} />

<Awaiting means={t('sell-total')} amount={paying.basket.total}>
  <p class="note {paying.remark ? 'warn' : 'good'}" role="status">
    {paying.remark}
    {t('charge-covers-all')}
  </p>
  <Verdict {paying} />
  <button type="button" class="button large primary" disabled={till.paying} onclick={paying.takeNothing}>
    {t('charge-finish')} <kbd>{t('common-enter-key')}</kbd>
  </button>
</Awaiting>
