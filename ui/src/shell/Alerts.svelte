<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { lost } from '../api/once.svelte';
  import { t } from '../i18n';
  import { duration } from '../i18n/format';
  import { till } from '../sell/till.svelte';
  import { linkState } from './link-tone';
  import { isPressing, placeOf } from './notices';
  import Retire from './Retire.svelte';
  import { shop } from './shop.svelte';
  import ShopNotices from './ShopNotices.svelte';
  import { attempt } from './toast.svelte';

  const ASK_AGAIN_MS = 1_500;

  let { status }: { status: Schemas['Status'] } = $props();
  let retiring = $state(false);
  const { link, queue, clock } = $derived(status);
  const recovered = $derived(status.recovered[0]);
  const doubtful = $derived(status.printer.doubtful[0]);

  const acknowledge = (id: string) => attempt(() => ask(api.POST('/v1/transactions/{id}/acknowledge', byId(id))));
  const printAgain = (id: string) => attempt(() => ask(api.POST('/v1/print-jobs/{id}/repeat', byId(id))));
  const dismiss = (id: string) => attempt(() => ask(api.DELETE('/v1/print-jobs/{id}', byId(id))));

  $effect(() => {
    if (!till.inDoubt) return;
    const timer = setInterval(till.settleDoubt, ASK_AGAIN_MS);
    return () => clearInterval(timer);
  });
</script>

<section aria-label={t('alerts-label')} aria-live="polite">
  {#if shop.trouble}
    <div class="bad"><p>{shop.trouble.code === 'no_connection' ? t('lost-server') : shop.trouble.message}</p></div>
  {/if}
  {#if till.inDoubt}<div class="warn"><p>{t('lost-in-doubt')}</p></div>{/if}
  {#if lost.doubts > 0}
    <div class="warn"><p>{t('lost-finding-out')}</p></div>
  {:else if lost.fate}
    <div class={lost.fate === 'recorded' ? 'good' : 'warn'}>
      <p>{t(`lost-fate-${lost.fate}`)}</p>
      <button class="button" onclick={() => (lost.fate = undefined)}>{t('common-ok')}</button>
    </div>
  {/if}
  {#if 'message' in link && linkState(status) === 'credentials_refused'}
    <div class="bad">
      <p>{t('alerts-queue-paused')} {link.message}</p>
      <a class="button" href="#/settings/credentials">{t('settings-tab-credentials')}</a>
    </div>
  {/if}
  {#if queue.fullness !== 'fine'}
    <div class={queue.fullness === 'full' ? 'bad' : 'warn'}>
      <p>{t(status.issues_at_once ? `at-once-queue-${queue.fullness}` : `alerts-queue-${queue.fullness}`)}</p>
    </div>
  {/if}
  {#if clock.drift_warning}
    <div class="warn">
      <p>
        {t('alerts-drift', {
          gap: duration(Math.abs(clock.drift_s)),
          direction: clock.drift_s > 0 ? 'ahead' : 'behind',
        })}
      </p>
    </div>
  {/if}
  {#if recovered}
    <div class="warn">
      <p>{t('alerts-recovered')}</p>
      <a class="button" href="#/sales/{recovered}" onclick={() => acknowledge(recovered)}>{t('alerts-show-sale')}</a>
    </div>
  {/if}
  {#if doubtful}
    <div class="warn">
      <p>
        {t(doubtful.holder_id ? 'alerts-half-printed-balance' : 'alerts-half-printed', { why: doubtful.error ?? '' })}
      </p>
      <button class="button" onclick={() => printAgain(doubtful.id)}>{t('alerts-print-copy')}</button>
      <button class="button" onclick={() => dismiss(doubtful.id)}>{t('alerts-came-out')}</button>
    </div>
  {/if}
  {#each status.notices.filter(isPressing) as notice, at (at)}
    <div class="bad">
      <p>{notice.message}</p>
      {#if notice.code === 'predecessor_unretired'}
        <button class="button" onclick={() => (retiring = true)}>{t('retire-title')}</button>
      {:else}
        <a class="button" href={placeOf(notice)}>{t('notices-open')}</a>
      {/if}
    </div>
  {/each}
  <ShopNotices notices={status.notices.filter((notice) => !isPressing(notice))} />
</section>

{#if retiring}<Retire onclose={() => (retiring = false)} />{/if}

<style>
  div {
    display: flex;
    gap: 8px;
    align-items: center;
    padding: 4px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--tone-soft);
    color: var(--tone);
    font-weight: 500;
  }
  p {
    flex: 1;
    padding: 6px 0;
  }
</style>
