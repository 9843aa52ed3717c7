<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Loaded from '../kit/Loaded.svelte';
  import { shop } from '../shell/shop.svelte';
  import { attempt } from '../shell/toast.svelte';

  const loaded = remote(() => Promise.all([ask(api.GET('/desktop/shops')), ask(api.GET('/setup'))]));
  const open = (id: string) =>
    attempt(() => ask(api.PUT('/desktop/shops', { body: { account_id: id } })).then(() => shop.enter()));
</script>

<Loaded from={loaded}>
  {#snippet children([shops, { regimes }])}
    <ul class="card flush divided">
      {#each shops.data as { account_id: id, name, regime, environment } (id)}
        <li class="row">
          <div class="grow">
            <b>{name}</b>
            <p class="muted small">
              {regimes.find((one) => one.name === regime)?.title ?? regime} · {t(`setup-environment-${environment}`)}
            </p>
          </div>
          {#if id === shop.status?.account_id}
            <span class="badge good">{t('computer-current')}</span>
          {:else}
            <button class="button" onclick={() => open(id)}>{t('computer-open')}</button>
          {/if}
        </li>
      {/each}
    </ul>
  {/snippet}
</Loaded>
