<script lang="ts">
  import { CloudCheck, CloudOff, ListRestart, Printer, Unplug } from '@lucide/svelte';
  import type { Schemas } from '../api/client';
  import OnItsOwn from '../computers/OnItsOwn.svelte';
  import { t } from '../i18n';
  import { clockTime, duration } from '../i18n/format';
  import { printerTone } from '../settings/printer-tone';
  import { signedIn } from '../staff/session';
  import { linkState, linkTone } from './link-tone';
  import { shop } from './shop.svelte';

  let { status }: { status: Schemas['Status'] } = $props();
  const { link, queue, printer, computer } = $derived(status);
  let isExplaining = $state(false);

  const secondsLeft = $derived(queue.deadline_at ? (Date.parse(queue.deadline_at) - shop.now) / 1_000 : undefined);
  const deadline = $derived(
    secondsLeft === undefined
      ? ''
      : secondsLeft > 0
        ? t('strip-due', { wait: duration(secondsLeft) })
        : t('strip-overdue'),
  );
  const queueTone = $derived(
    queue.fullness === 'full' || queue.dead > 0 || (secondsLeft ?? 1) <= 0
      ? 'bad'
      : queue.fullness === 'nearly' || queue.depth > 0
        ? 'warn'
        : 'plain',
  );
</script>

<header>
  <!-- Spanish law wants the taxpayer's name in sight at all times (Orden HAC/1177/2024, art. 2.d). -->
  <div class="who">
    <p><b>{status.shop_name}</b></p>
    <p class="muted small">{[signedIn()?.name, status.till.name].filter(Boolean).join(' · ')}</p>
  </div>
  {#if status.environment === 'sandbox'}<span class="sandbox">{t('strip-sandbox')}</span>{/if}
  <span class="grow"></span>
  {#if computer?.is_on_its_own && !computer.is_dismissed}
    <button onclick={() => (isExplaining = true)}>
      <span><Unplug size={16} />{t('strip-on-its-own')}</span>
    </button>
  {/if}
  <a href="#/queue" class={linkTone(link)}>
    <span>
      {#if link.state === 'up'}<CloudCheck size={16} />{:else}<CloudOff size={16} />{/if}
      {t(`strip-link-${linkState(status)}`)}
    </span>
  </a>
  <a href="#/queue" class={queueTone}>
    <span class="figure">
      <ListRestart size={16} />{status.issues_at_once
        ? t('at-once-unsent', { count: queue.unsent })
        : t('strip-queue', { depth: queue.depth, limit: queue.limit })}{deadline}
    </span>
  </a>
  <a href="#/settings/printer" class={printerTone(printer.condition)}>
    <span>
      <Printer size={16} />
      {t(`printer-condition-${printer.condition ?? 'none'}`)}{printer.waiting > 0
        ? t('strip-waiting', { jobs: printer.waiting })
        : ''}
    </span>
  </a>
  <time>{status.clock.is_estimate ? t('strip-about', { time: clockTime(shop.now) }) : clockTime(shop.now)}</time>
</header>

{#if isExplaining && computer}<OnItsOwn standing={computer} onclose={() => (isExplaining = false)} />{/if}

<style>
  header {
    display: flex;
    flex: none;
    gap: 8px;
    align-items: center;
    height: 52px;
    padding: 0 16px;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  .who {
    min-width: 140px;
    line-height: 1.25;
  }
  .who p {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .sandbox {
    flex: none;
    padding: 2px 8px;
    border: 1.5px solid;
    border-radius: 6px;
    color: var(--accent-ink);
    font-size: 11px;
    font-weight: 700;
    letter-spacing: 0.08em;
  }
  a,
  button {
    display: grid;
    flex: none;
    align-items: center;
    height: var(--target);
    color: var(--tone);
    text-decoration: none;
  }
  :is(a, button) span {
    display: flex;
    gap: 6px;
    align-items: center;
    padding: 6px 12px;
    border-radius: 99px;
    background: var(--tone-soft);
    font-size: 13px;
    font-weight: 600;
  }
  button {
    --tone: var(--accent-ink);
    --tone-soft: var(--accent-soft);
  }
  /* With a deadline too, there are more words than a small screen holds. */
  button ~ a {
    flex-shrink: 1;
    line-height: 1.1;
  }
  time {
    flex: none;
    margin-left: 6px;
    font-weight: 600;
  }
  @media (max-width: 700px) {
    header {
      flex-wrap: wrap;
      gap: 0 6px;
      height: auto;
      padding: 6px 12px 0;
    }
    .who {
      flex: 1 0 60%;
    }
    header > .grow,
    time {
      display: none;
    }
    :is(a, button) span {
      padding: 6px 8px;
      font-size: 12px;
    }
  }
</style>
