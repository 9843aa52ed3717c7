<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import UnsettledAtTill from '../charges/UnsettledAtTill.svelte';
  import { t } from '../i18n';
  import { clockTime, dateTime, money } from '../i18n/format';
  import Loaded from '../kit/Loaded.svelte';
  import NumberPrompt from '../kit/NumberPrompt.svelte';
  import { go, route } from '../shell/route.svelte';
  import { attempt } from '../shell/toast.svelte';
  import { mayManage } from '../staff/session';
  import CashMove from './CashMove.svelte';
  import PastReports from './PastReports.svelte';
  import ReportPaper from './ReportPaper.svelte';

  let asking = $state<'float' | 'count' | 'in' | 'out'>();
  /** When the shift was opened that the question is about. */
  let openedAt = $state<string>();
  const onclose = () => (asking = undefined);
  const current = remote(() => ask(api.GET('/v1/shift')));

  const within = $derived(Number(current.value?.shift?.cash_within ?? Infinity));
  const show = (report: { id: string }) => go(`shift/${report.id}`);
  const open = (float: string) => ask(api.POST('/v1/shift', { body: { float } }));
  const close = (counted: string) =>
    ask(api.POST('/v1/shift/close', { body: { counted, opened_at: openedAt } })).then(show);
  const askAbout = (what: typeof asking) => ([asking, openedAt] = [what, current.value?.shift?.opened_at]);

  /** An X report shows the cash that is expected, and the count is blind. */
  function startCount() {
    go('shift');
    askAbout('count');
  }

  const takeXReport = () => attempt(() => ask(api.POST('/v1/shift/x-report')).then(show));
</script>

<div class="shift">
  <div class="stack grow scroll">
    <h1>{t('nav-shift')}</h1>
    <Loaded from={current}>
      {#snippet children({ shift })}
        <div class="card stack">
          {#if shift}
            <h2>{t('shift-is-open')}</h2>
            <p class="muted">
              {t('shift-opened', { by: shift.opened_by, at: dateTime(shift.opened_at), float: money(shift.float) })}
            </p>
            <div class="row wrap">
              <button class="button" onclick={() => askAbout('in')}>{t('shift-cash-in')}</button>
              <button class="button" onclick={() => askAbout('out')}>{t('shift-cash-out')}</button>
              <button class="button" onclick={takeXReport}>{t('shift-x-report')}</button>
              <button class="button primary" onclick={startCount}>{t('shift-close')}</button>
            </div>
            {#each shift.movements as { at, reason, made_by, amount }, place (place)}
              <p class="row">
                <time class="muted">{clockTime(at)}</time>
                <span class="grow">{reason} <span class="muted">· {made_by}</span></span>
                <b class="figure">{money(amount)}</b>
              </p>
            {/each}
          {:else}
            <h2>{t('shift-is-closed')}</h2>
            <p class="muted">{t('shift-open-hint')}</p>
            <div class="row">
              <button
                class="button primary"
                onclick={() => (asking = 'float')}
                {@attach (button) => void (route.detail || button.focus())}
              >
                {t('shift-open')}
              </button>
            </div>
          {/if}
        </div>
      {/snippet}
    </Loaded>
    {#if mayManage()}<PastReports />{/if}
  </div>
  {#if route.detail && asking !== 'count'}<ReportPaper id={route.detail} />{/if}
</div>

{#if asking === 'float'}
  <NumberPrompt title={t('shift-open')} label={t('shift-float')} kind="drawer" onenter={open} {onclose} />
{:else if asking === 'count'}
  <NumberPrompt
    title={t('shift-close')}
    label={t('shift-counted')}
    kind="drawer"
    bounds={{ usual: within * 2, usualLeast: within > 100 ? within / 50 : 0 }}
    onenter={close}
    {onclose}
  >
    <p class="muted">{t('shift-close-hint')}</p>
    <UnsettledAtTill />
  </NumberPrompt>
{:else if asking}
  <CashMove direction={asking} {within} {openedAt} {onclose} />
{/if}

<style>
  .shift {
    display: flex;
    gap: 16px;
    height: 100%;
    padding: 16px 16px 16px 20px;
  }
  .scroll {
    grid-auto-rows: max-content;
    padding: 4px;
    overflow-y: auto;
  }
</style>
