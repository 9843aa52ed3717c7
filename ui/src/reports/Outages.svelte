<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { dateTime, duration } from '../i18n/format';

  const [FIRST, MORE] = [4, 20];

  let { outages }: { outages: Schemas['Outage'][] } = $props();
  let shown = $state(FIRST);
</script>

<section class="card stack" aria-label={t('reports-fiscal-outages')}>
  <h3>{t('reports-fiscal-outages')}</h3>
  {#each outages.slice(0, shown) as { started_at, ended_at, message }, at (at)}
    <div>
      <p class="row">
        <time class="grow">{dateTime(started_at)}</time>
        {#if ended_at}
          <b class="figure">{duration((Date.parse(ended_at) - Date.parse(started_at)) / 1_000)}</b>
        {:else}
          <span class="badge warn">{t('reports-fiscal-ongoing')}</span>
        {/if}
      </p>
      <p class="muted small">{message}</p>
    </div>
  {:else}
    <p class="muted">{t('reports-fiscal-no-outages')}</p>
  {/each}
  {#if outages.length > shown}<button class="button" onclick={() => (shown += MORE)}>
      {t('reports-show-more')}
    </button>{/if}
</section>
