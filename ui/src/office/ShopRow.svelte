<script lang="ts" module>
  export const TONES = { urgent: 'bad', warning: 'warn', fine: 'good', left: 'plain' };
</script>

<script lang="ts">
  import { t } from '../i18n';
  import { dateTime, duration, figure } from '../i18n/format';
  import { shop as chain } from '../shell/shop.svelte';
  import type { OfficeSchemas } from './client';
  import { scope } from './scope.svelte';

  interface Props {
    health: OfficeSchemas['Board']['shops']['data'][number];
    latestVersion: number;
    onedit?: () => void;
  }
  let { health, latestVersion, onedit }: Props = $props();
  const { shop, severity, findings, queue_depth, oldest_sold_at, deadline_at, heard_at, version } = $derived(health);
  const since = (at: string) => duration(Math.max(0, chain.now - Date.parse(at)) / 1_000);
</script>

<li>
  <div>
    <a href="#/{queue_depth > 0 ? 'queue' : 'reports'}" onclick={() => (scope.shopId = shop.id)}>{shop.name}</a>
    <p class="muted small">
      {[shop.group, shop.tax_id, shop.environment === 'sandbox' && t('board-practising')].filter(Boolean).join(' · ')}
    </p>
  </div>
  <div class="findings">
    {#each findings as finding, at (at)}
      <p class="note small {TONES[finding.severity]}">{finding.message}</p>
    {:else}
      <p class="badge {TONES[severity]}">{t(`board-severity-${severity}`)}</p>
    {/each}
  </div>
  <div class="small">
    {#if oldest_sold_at}
      <p>
        <b>{t('board-queued', { count: figure(queue_depth) })}</b> · {t('board-oldest', { age: since(oldest_sold_at) })}
      </p>
      {#if deadline_at}<p class="muted">{t('board-due', { at: dateTime(deadline_at) })}</p>{/if}
    {:else}
      <p class="muted">{t('board-queue-empty')}</p>
    {/if}
  </div>
  <div class="muted small">
    <p title={dateTime(heard_at)}>{t('board-heard', { age: since(heard_at) })}</p>
    <p class={{ behind: version < latestVersion && !shop.left_at }}>
      {t('board-version', { version })} · Sello {health.release}
    </p>
  </div>
  {#if onedit}
    <button class="button quiet" aria-label={t('board-edit', { name: shop.name })} onclick={onedit}>
      {t('regime-edit')}
    </button>
  {/if}
</li>

<style>
  li {
    display: grid;
    grid-template-columns: minmax(0, 4fr) minmax(0, 5fr) minmax(0, 4fr) minmax(0, 3fr) max-content;
    gap: 4px 16px;
    align-items: center;
  }
  a {
    display: block;
    align-content: end;
    min-height: var(--target);
    margin-top: -12px;
    color: inherit;
    font-weight: 600;
  }
  .findings {
    display: grid;
    gap: 4px;
    justify-items: start;
  }
  .note {
    padding: 3px 10px;
  }
  .behind {
    color: var(--ink);
    font-weight: 600;
  }
  @media (max-width: 700px) {
    li {
      grid-template-columns: 1fr;
    }
  }
</style>
