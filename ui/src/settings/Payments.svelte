<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Loaded from '../kit/Loaded.svelte';
  import { shop } from '../shell/shop.svelte';
  import PaymentAccount from './PaymentAccount.svelte';
  import Terminal from './Terminal.svelte';

  const accounts = remote(() => ask(api.GET('/v1/payment-accounts')));
</script>

<Loaded from={accounts}>
  {#snippet children({ data })}
    <Terminal hasSumUp={data.some(({ provider, settings }) => provider === 'sumup' && settings)} />
    {#if shop.status?.environment === 'sandbox'}<p class="note warn">{t('payments-real-money')}</p>{/if}
    {#each data as account (account.provider)}<PaymentAccount {account} reload={accounts.reload} />{/each}
  {/snippet}
</Loaded>
