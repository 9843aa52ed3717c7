<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import { mayManage } from '../staff/session';
  import ChargeRow from './ChargeRow.svelte';
  import Reconcile from './Reconcile.svelte';

  let { ways }: { ways: Schemas['WaysToPay'] } = $props();
  let unsettled = $state(true);
  let offset = $state(0);
  let reconciling = $state(false);

  const charges = remote(() => ask(api.GET('/v1/charges', { params: { query: { unsettled, offset } } })));
  // Another till may take cards where this one does not.
  const any = remote(() => ask(api.GET('/v1/charges', { params: { query: { limit: 1 } } })));
</script>

{#if ways.terminal || ways.dynamic_pix || any.value?.total}
  <section class="stack" aria-labelledby="charges-title">
    <div class="row wrap">
      <h2 class="grow" id="charges-title">{t('settings-tab-payments')}</h2>
      <button class="button" aria-pressed={!unsettled} onclick={() => ([unsettled, offset] = [!unsettled, 0])}>
        {t('charge-show-all')}
      </button>
      {#if mayManage()}<button class="button" onclick={() => (reconciling = true)}>{t('reconcile-title')}</button>{/if}
    </div>
    <Loaded from={charges}>
      {#snippet children(list)}
        <ul class="card flush divided">
          {#each list.data as charge (charge.id)}
            <ChargeRow {charge} />
          {:else}
            <li class="muted">{unsettled ? t('charge-all-settled') : t('charge-none')}</li>
          {/each}
        </ul>
        <Pager {list} bind:offset />
      {/snippet}
    </Loaded>
  </section>
{/if}

{#if reconciling}<Reconcile onclose={() => (reconciling = false)} />{/if}
