<script lang="ts">
  import { Upload } from '@lucide/svelte';
  import { api, ask, byId } from '../../api/client';
  import { remote } from '../../api/remote.svelte';
  import { t } from '../../i18n';
  import { dateTime } from '../../i18n/format';
  import Confirm from '../../kit/Confirm.svelte';
  import Loaded from '../../kit/Loaded.svelte';
  import Toggles from '../../kit/Toggles.svelte';
  import { go } from '../../shell/route.svelte';
  import { mayManage } from '../../staff/session';
  import Heading from '../Heading.svelte';
  import CountFile from './CountFile.svelte';
  import Counting from './Counting.svelte';
  import Counts from './Counts.svelte';
  import Differences from './Differences.svelte';
  import { titleOf, type Stocktake } from './stocktake';
  import { Tally } from './tally.svelte';
  import Uncounted from './Uncounted.svelte';

  let { id }: { id: string } = $props();
  let step = $state<'count' | 'uncounted' | 'review'>('count');
  let uploading = $state(false);
  const found = remote(() => ask(api.GET('/v1/stocktakes/{id}', byId(id))));
  const tally = $derived(new Tally(id));

  function detailOf({ status, counted_products, closed_at, closed_by }: Stocktake) {
    const counted = t('stocktake-counted-products', { count: counted_products });
    return closed_at
      ? `${t(`stocktake-status-${status}`)} · ${dateTime(closed_at)} · ${closed_by} · ${counted}`
      : counted;
  }

  async function discard() {
    await ask(api.DELETE('/v1/stocktakes/{id}', byId(id)));
    go('stock/stocktakes');
  }
</script>

<Loaded from={found}>
  {#snippet children(stocktake)}
    {const isOpen = $derived(stocktake.status === 'open')}
    <Heading list="stocktakes" title={titleOf(stocktake)} detail={detailOf(stocktake)}>
      {#if isOpen && mayManage()}
        <Confirm label={t('room-discard')} question={t('stocktake-discard-question')} onconfirm={discard} />
        <button class="button" onclick={() => (uploading = true)}><Upload size={18} />{t('stocktake-file')}</button>
      {/if}
    </Heading>
    {#if isOpen}
      <Toggles
        label={t('stocktake-steps')}
        options={mayManage() ? ['count', 'uncounted', 'review'] : ['count', 'uncounted']}
        name={(name) => t(`stocktake-step-${name}`)}
        bind:value={step}
      />
    {/if}
    {#if mayManage() && (step === 'review' || !isOpen)}
      <Differences
        {id}
        {isOpen}
        missed={tally.intake.missed.length}
        onrecount={tally.endRun}
        onuncounted={() => (step = 'uncounted')}
      />
    {:else if !isOpen}
      <Counts {id} />
    {:else if step === 'uncounted'}
      <Uncounted {id} {tally} />
    {:else}
      <Counting {tally} />
      <Counts {id} {tally} />
    {/if}
  {/snippet}
</Loaded>

{#if uploading}<CountFile {id} onclose={() => (uploading = false)} />{/if}
