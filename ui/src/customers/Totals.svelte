<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import Loaded from '../kit/Loaded.svelte';

  const balances = remote(() => ask(api.GET('/v1/balances')));
</script>

{#snippet total(label: string, amount: string, hint: string)}
  <li class="card">
    <p class="muted small">{label}</p>
    <b class="figure">{money(amount)}</b>
    <p class="muted small">{hint}</p>
  </li>
{/snippet}

<Loaded from={balances}>
  {#snippet children({ owed, debtors, store_credit: credit, gift_cards: onCards, live_gift_cards: cards })}
    {#if debtors > 0 || cards > 0 || Number(credit) !== 0}
      <ul class="fields" aria-label={t('balances-title')}>
        {@render total(t('balances-owed'), owed, t('balances-debtors', { count: debtors }))}
        {@render total(t('account-side-credit'), credit, t('balances-credit-hint'))}
        {#if cards > 0}{@render total(t('balances-cards'), onCards, t('balances-live', { count: cards }))}{/if}
      </ul>
    {/if}
  {/snippet}
</Loaded>

<style>
  li {
    padding: 12px 18px;
  }
  b {
    font-size: 24px;
  }
</style>
