<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import IfOwn from '../chain/IfOwn.svelte';
  import { managedByOffice } from '../chain/managed';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Adjust from './Adjust.svelte';
  import CancelMovement from './CancelMovement.svelte';
  import EditCustomer from './EditCustomer.svelte';
  import Erase from './Erase.svelte';
  import History from './History.svelte';
  import PayDebt from './PayDebt.svelte';
  import Statement from './Statement.svelte';
  import { nameOf, standingOf } from './wording';

  let { id, onclose }: { id: string; onclose: () => void } = $props();
  let open = $state<'pay' | 'statement' | 'edit' | 'adjust' | 'erase'>();
  let cancelling = $state.raw<Schemas['BalanceMovement']>();
  /** Says what payment was just taken. */
  let taken = $state('');
  const isManaged = managedByOffice(() => id);
  const account = remote(() => ask(api.GET('/v1/customers/{id}', byId(id))));
  const back = () => (open = undefined);
  const show = (what: typeof open) => ([open, taken] = [what, '']);

  async function onpaid(words: string) {
    await account.reload();
    [open, taken] = [undefined, words];
  }
</script>

<Dialog title={account.value ? nameOf(account.value) : t('customers-one')} {onclose} wide>
  <Loaded from={account}>
    {#snippet children({ balance, credit_limit: limit, available, erased, phone, email, tax_id, address, note })}
      {const { tone, words } = $derived(standingOf(balance))}
      {const details = $derived([phone, email, tax_id, address, note].filter(Boolean).join(' · '))}
      {#if details}<p class="muted details">{details}</p>{/if}
      <div class="note row wrap {tone}">
        <div class="grow">
          <p class="standing">{words}</p>
          {#if Number(limit) > 0}
            <p class="small">{t('account-limit', { limit: money(limit), available: money(available) })}</p>
          {/if}
        </div>
        {#if Number(balance) > 0}
          <button class="button primary" onclick={() => show('pay')} {@attach (button) => button.focus()}>
            {t('account-pay')}
          </button>
        {/if}
      </div>
      {#if taken}<p class="note good" role="status">{taken}</p>{/if}
      {#if !erased}
        <div class="row wrap">
          <button class="button" onclick={() => show('statement')}>{t('account-statement')}</button>
          {#if !isManaged.value}<button class="button" onclick={() => show('edit')}>{t('customers-edit')}</button>{/if}
          <button class="button" onclick={() => show('adjust')}>{t('account-adjust')}</button>
          <span class="grow"></span>
          <IfOwn {id}>
            <button class="button quiet danger" onclick={() => show('erase')}>{t('erase-action')}</button>
          </IfOwn>
        </div>
      {/if}
      <History {id} oncancel={(movement) => ([cancelling, taken] = [movement, ''])} />
    {/snippet}
  </Loaded>
</Dialog>

<!-- Beside the dialog and not in it, so that Esc closes one at a time. -->
{#if cancelling}
  <CancelMovement movement={cancelling} onclose={() => (cancelling = undefined)} />
{:else if open === 'statement'}
  <Statement {id} onclose={back} />
{:else if account.value}
  {const customer = $derived(account.value)}
  {#if open === 'pay'}
    <PayDebt {customer} {onpaid} onclose={back} />
  {:else if open === 'edit'}
    <EditCustomer {customer} onsaved={back} onclose={back} />
  {:else if open === 'adjust'}
    <Adjust {customer} onclose={back} />
  {:else if open === 'erase'}
    <Erase {customer} onerased={onclose} onclose={back} />
  {/if}
{/if}

<style>
  .details {
    margin-top: -14px;
  }
  .standing {
    font-size: 24px;
    font-variant-numeric: tabular-nums;
    font-weight: 700;
  }
</style>
