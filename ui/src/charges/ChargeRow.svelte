<script lang="ts">
  import { api, ask, byId } from '../api/client';
  import { t } from '../i18n';
  import { dateTime, money } from '../i18n/format';
  import { attempt } from '../shell/toast.svelte';
  import { mayManage } from '../staff/session';
  import { hasRefusedPayback, meansOf, toneOf, type Charge } from './charge';
  import Exchanges from './Exchanges.svelte';
  import GiveBack from './GiveBack.svelte';
  import Ruling from './Ruling.svelte';

  let { charge, linksToSale = true }: { charge: Charge; linksToSale?: boolean } = $props();
  let open = $state<'giveBack' | 'exchanges'>();
  const onclose = () => (open = undefined);

  const isRefused = $derived(charge.state !== 'declined' && hasRefusedPayback(charge));
  const lacksSale = $derived(charge.state === 'approved' && ['basket', 'manager'].includes(charge.held_by));
  const isAsked = $derived(
    ['waiting', 'unknown'].includes(charge.state) || charge.paybacks.some(({ state }) => state === 'under_way'),
  );
  const retry = () => attempt(() => ask(api.POST('/v1/charges/{id}/retry', byId(charge.id))), t('charge-asking-again'));
</script>

<li class="stack">
  <div>
    <p class="row wrap">
      <b class="figure">{money(charge.amount)}</b>
      <span class="badge {toneOf(charge)}">{t(`charge-state-${charge.state}`)}</span>
      <span class="muted small">{meansOf(charge)} · {charge.till_name} · {dateTime(charge.made_at)}</span>
    </p>
    <p class="small">{charge.message} {charge.last_error === charge.concern ? '' : charge.last_error}</p>
    {#if charge.authorisation}
      <p class="muted small code">{t('charge-authorisation', { code: charge.authorisation })}</p>
    {/if}
    {#each charge.paybacks as { amount, state }, at (at)}
      <p class="muted small">{t(`charge-payback-${state}`, { amount: money(amount) })}</p>
    {/each}
    {#each charge.rulings as { verdict, by, reason }, at (at)}
      <p class="muted small">{by}: {t(`charge-verdict-${verdict}`)} · {reason}</p>
    {/each}
  </div>
  {#if charge.concern}<p class="note bad">{charge.concern}</p>{/if}
  {#if lacksSale && charge.held_by === 'basket'}<p class="note warn">{t('charge-left-on-basket')}</p>{/if}
  <div class="row wrap">
    {#if charge.is_unsettled && (isRefused || isAsked)}
      <button class={['button', { primary: isRefused }]} onclick={retry}>
        {isRefused ? t('charge-pay-back-again') : t('charge-ask-now')}
      </button>
    {/if}
    {#if lacksSale}
      <button class="button" onclick={() => (open = 'giveBack')}>{t('charge-give-back')}</button>
    {/if}
    {#each charge.possible_verdicts as verdict (verdict)}<Ruling {charge} {verdict} />{/each}
    {#if charge.transaction_id && linksToSale}
      <a class="button" href="#/sales/{charge.transaction_id}">{t('charge-open-sale')}</a>
    {/if}
    {#if mayManage()}<button class="button quiet" onclick={() => (open = 'exchanges')}>
        {t('charge-exchanges')}
      </button>{/if}
  </div>
  {#if open === 'giveBack'}<GiveBack id={charge.id} amount={charge.amount} {onclose} />{/if}
  {#if open === 'exchanges'}<Exchanges id={charge.id} {onclose} />{/if}
</li>

<style>
  li {
    gap: 8px;
  }
  .code {
    overflow-wrap: anywhere;
  }
</style>
