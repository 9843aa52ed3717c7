<script lang="ts">
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import { till } from './till.svelte';

  /** With Pay closed, this alone keeps a cashier from taking the money again. */
  const { basket, charged } = $derived(till);
</script>

{#if basket && (basket.charge || charged.length > 0)}
  <div class="note row {basket.charge?.state === 'unknown' ? 'bad' : 'warn'}" role="status">
    <p class="grow">
      {basket.charge?.message ??
        t('charge-awaits-sale', { amounts: charged.map(({ amount }) => money(amount)).join(' + ') })}
    </p>
    <button class="button" onclick={till.startPayment}>{t('charge-show')} <kbd>F9</kbd></button>
  </div>
{/if}
