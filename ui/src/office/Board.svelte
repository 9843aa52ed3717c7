<script lang="ts">
  import { Plus, SearchX, Store } from '@lucide/svelte';
  import { ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { figure } from '../i18n/format';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import { office, type ChainShop, type OfficeSchemas } from './client';
  import Invitation from './Invitation.svelte';
  import ShopDialog from './ShopDialog.svelte';
  import ShopRow, { TONES } from './ShopRow.svelte';

  const SEVERITIES = ['urgent', 'warning', 'fine', 'left'] as const;

  let { shops, directs, onchanged }: { shops: ChainShop[]; directs: boolean; onchanged: () => unknown } = $props();
  let search = $state('');
  let severity = $state<OfficeSchemas['Severity']>();
  let inviting = $state(false);
  let editing = $state.raw<ChainShop>();

  const query = $derived({ search, severity });
  // Another filter starts again at the first page.
  let offset = $derived(query && 0);
  const board = remote(() => ask(office.GET('/v1/board', { params: { query: { ...query, offset } } })));
</script>

<div class="page stack">
  <div class="row wrap">
    <h1 class="grow">{t('nav-shops')}</h1>
    <div class="find">
      <input
        type="search"
        maxlength="200"
        bind:value={search}
        placeholder={t('board-find')}
        aria-label={t('board-find')}
      />
    </div>
    {#if directs}
      <button class="button primary" onclick={() => (inviting = true)}><Plus size={18} />{t('board-invite')}</button>
    {/if}
  </div>
  <Loaded from={board}>
    {#snippet children({ counts, version, shops: list })}
      <div class="counts" role="group" aria-label={t('board-health')}>
        {#each SEVERITIES.filter((name) => name !== 'left' || counts.left > 0) as name (name)}
          <button
            class={['note', counts[name] > 0 ? TONES[name] : 'plain']}
            aria-pressed={severity === name}
            onclick={() => (severity = severity === name ? undefined : name)}
          >
            <b class="figure">{figure(counts[name])}</b>
            {t(`board-severity-${name}`)}
          </button>
        {/each}
      </div>
      <p class="muted">
        {counts.behind > 0 ? t('board-behind', { count: counts.behind, version }) : t('board-up-to-date', { version })}
      </p>
      <ul class="card flush divided">
        {#each list.data as health (health.shop.id)}
          <ShopRow {health} latestVersion={version} onedit={directs ? () => (editing = health.shop) : undefined} />
        {:else}
          <li>
            {#if search || severity}
              <Empty icon={SearchX} title={t('board-no-match')} hint={t('board-no-match-hint')} />
            {:else}
              <Empty icon={Store} title={t('board-none')} hint={t('board-none-hint')} />
            {/if}
          </li>
        {/each}
      </ul>
      <Pager {list} bind:offset />
    {/snippet}
  </Loaded>
</div>

{#if inviting}<Invitation onclose={() => (inviting = false)} />{/if}
{#if editing}
  <ShopDialog
    shop={editing}
    {shops}
    onchanged={() => Promise.all([board.reload(), onchanged()])}
    onclose={() => (editing = undefined)}
  />
{/if}

<style>
  .find {
    width: 280px;
  }
  .counts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(100px, 1fr));
    gap: 12px;
  }
  .counts button {
    padding: 14px 18px;
    text-align: left;
  }
  .counts b {
    display: block;
    font-size: 28px;
  }
  [aria-pressed='true'] {
    box-shadow: inset 0 0 0 2px currentColor;
  }
</style>
