<script lang="ts">
  import type { Schemas } from '../api/client';
  import GiftCard from '../customers/GiftCard.svelte';
  import { spaced } from '../customers/wording';
  import { t } from '../i18n';
  import { money } from '../i18n/format';

  let { vouchers }: { vouchers: Schemas['GiftCard'][] } = $props();
  let shown = $state<string>();
</script>

{#each vouchers as { id, code, balance, is_voucher } (id)}
  {const name = $derived(t(is_voucher ? 'gift-voucher' : 'gift-title'))}
  <section class="card row" aria-label={name}>
    <div class="grow">
      <p class="muted">{t('sales-voucher-holds', { name, amount: money(balance) })}</p>
      <b class="figure">{spaced(code)}</b>
    </div>
    <button class="button" onclick={() => (shown = code)}>{t('shift-show')}</button>
  </section>
{/each}
{#if shown}<GiftCard code={shown} onclose={() => (shown = undefined)} />{/if}

<style>
  section {
    padding-block: 10px;
  }
  b {
    font-size: 18px;
  }
</style>
