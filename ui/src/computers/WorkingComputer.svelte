<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { dateTime, figure } from '../i18n/format';
  import { shop } from '../shell/shop.svelte';
  import BranchSales from './BranchSales.svelte';
  import Promote from './Promote.svelte';
  import RetireComputer from './RetireComputer.svelte';
  import Whereabouts from './Whereabouts.svelte';

  let { computer, home }: { computer: Schemas['Computer']; home?: Schemas['Computer'] } = $props();
  let open = $state<'promote' | 'retire' | 'address'>();
  const onclose = () => (open = undefined);

  const here = $derived(shop.status?.computer);
  /** One that answers is at work, and its branch is that of a copy of its disk. */
  const hasStopped = $derived(!!computer.branch && !computer.is_in_reach);
  const facts = $derived.by(() => {
    const { is_this_one, last_contact_at, unsent, queued, version } = computer;
    const contact = last_contact_at ? dateTime(last_contact_at) : t('computers-never');
    return [
      [t('computers-last-contact'), is_this_one ? '—' : contact],
      [t('computers-unsent'), typeof unsent === 'number' ? figure(unsent) : '—'],
      [t('computers-queued'), figure(queued)],
      [t('computers-version'), version ?? '—'],
    ] as const;
  });
</script>

<li class="stack">
  <div class="row wrap">
    <p class="grow">
      <b>{computer.name}</b>
      {#if computer.is_home}<span class="badge plain">{t('computers-home')}</span>{/if}
      {#if computer.is_this_one}
        <span class="badge plain">{t('settings-tab-computer')}</span>
      {:else if hasStopped}
        <span class="badge bad">{t('branch-stopped')}</span>
      {:else if computer.is_in_reach}
        <span class="badge good">{t('computers-in-reach')}</span>
      {:else}
        <span class="badge warn">{t('computers-out-of-reach')}</span>
      {/if}
    </p>
    {#if here && !here.is_dismissed}
      {#if computer.is_this_one && !here.is_home}
        <button class="button" onclick={() => (open = 'promote')}>{t('promote-action')}</button>
      {/if}
      {#if !computer.is_in_reach && !hasStopped}
        <button class="button quiet" onclick={() => (open = 'address')}>{t('whereabouts-action')}</button>
      {/if}
      {#if here.is_home && !computer.is_this_one}
        <button class="button quiet danger" onclick={() => (open = 'retire')}>{t('retiring-action')}</button>
      {/if}
    {/if}
  </div>
  {#if hasStopped}
    <p>{t('branch-what-to-do')}</p>
  {:else}
    <dl>
      {#each facts as [label, value] (label)}
        <div>
          <dt class="muted small">{label}</dt>
          <dd>{value}</dd>
        </div>
      {/each}
    </dl>
    {#if computer.trouble}<p class="muted small">{computer.trouble}</p>{/if}
  {/if}
  {#if computer.branch}<BranchSales {...computer.branch} />{/if}
</li>

{#if open === 'promote'}
  <Promote {home} {onclose} />
{:else if open === 'retire'}
  <RetireComputer {computer} {hasStopped} {onclose} />
{:else if open === 'address'}
  <Whereabouts {computer} {onclose} />
{/if}

<style>
  li {
    gap: 6px;
  }
  dl {
    display: grid;
    grid-template-columns: 5fr 5fr 3fr 2fr;
    gap: 6px;
    margin: 0;
  }
  dd {
    margin: 0;
  }
  @media (max-width: 900px) {
    dl {
      grid-template-columns: 1fr 1fr;
    }
  }
</style>
