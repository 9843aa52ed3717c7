<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import Allowance from '../computers/Allowance.svelte';
  import { t } from '../i18n';
  import { dateTime, figure } from '../i18n/format';
  import Loaded from '../kit/Loaded.svelte';
  import { shop } from '../shell/shop.svelte';
  import Enrol from './Enrol.svelte';
  import Leave from './Leave.svelte';

  /** Sending changes nothing that the status tells of. */
  const LOOK_AGAIN_MS = 2_000;

  const office = remote(
    () => ask(api.GET('/v1/office')),
    () => shop.chainName && Math.floor(shop.now / LOOK_AGAIN_MS),
  );
</script>

<Loaded from={office}>
  {#snippet children({ enrolment })}
    {#if enrolment}
      {const { chain_name, url, version, heard_at, unsent, trouble, allowance } = $derived(enrolment)}
      <section class="card stack" aria-label={chain_name}>
        <div class="row">
          <div class="grow">
            <h2>{chain_name}</h2>
            <p class="muted small">{url}</p>
          </div>
          <Leave name={chain_name} onleft={office.reload} />
        </div>
        {#if trouble}<p class="note warn">{trouble}</p>{/if}
        <dl class="fields">
          <div>
            <dt class="muted small">{t('computers-last-contact')}</dt>
            <dd>{heard_at ? dateTime(heard_at) : t('computers-never')}</dd>
          </div>
          <div>
            <dt class="muted small">{t('chain-unsent')}</dt>
            <dd class="figure">{typeof unsent === 'number' ? figure(unsent) : '–'}</dd>
          </div>
          <div>
            <dt class="muted small">{t('chain-version')}</dt>
            <dd class="figure">{version > 0 ? version : t('chain-matching')}</dd>
          </div>
        </dl>
      </section>
      <h2>{t('chain-while-away')}</h2>
      <Allowance stored={allowance} risk={t('chain-allowance-risk')} />
    {:else}
      <Enrol onenrolled={office.reload} />
    {/if}
  {/snippet}
</Loaded>

<style>
  dl,
  dd {
    margin: 0;
  }
</style>
