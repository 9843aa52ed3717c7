<script lang="ts">
  import { api, ask, byId, type Transaction } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { masked, nameOf, standingOf } from '../customers/wording';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import { balanceKindOf } from './tenders';
  import { till } from './till.svelte';

  let { sale }: { sale: Transaction } = $props();

  async function ofAccount() {
    if (!sale.customer_id || !sale.payments.some((payment) => balanceKindOf(payment) === 'account')) return [];
    const customer = await ask(api.GET('/v1/customers/{id}', byId(sale.customer_id)));
    return [`${nameOf(customer)}: ${standingOf(customer.balance).words}`];
  }

  async function ofCard(code: string) {
    const { balance } = await ask(api.GET('/v1/gift-cards/{code}', { params: { path: { code } } }));
    return t('outcome-card-left', { card: masked(code), amount: money(balance) });
  }

  const paidWith = (code: string) => sale.payments.some(({ reference }) => reference === masked(code));
  const balances = remote(async () => {
    const cards = till.cardsLastSpent.filter(paidWith).map(ofCard);
    return (await Promise.all([ofAccount(), ...cards])).flat();
  });
</script>

{#if balances.value?.length}<p><b>{balances.value.join(' · ')}</b></p>{/if}
