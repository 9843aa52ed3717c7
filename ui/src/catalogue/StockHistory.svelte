<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { dateTime, figure, signed } from '../i18n/format';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';

  let { id, offset = $bindable() }: { id: string; offset: number } = $props();
  const history = remote(() =>
    ask(api.GET('/v1/products/{id}/history', { params: { path: { id }, query: { offset, limit: 5 } } })),
  );
</script>

<h3>{t('stock-history')}</h3>
<Loaded from={history}>
  {#snippet children(list)}
    <ul class="card flush divided">
      {#each list.data as { kind, reason, note, transaction_id, at, made_by, change, stock_after }, place (place)}
        <li class="row">
          <div class="grow">
            <p>
              <b>{t(`stock-kind-${kind}`)}{reason ? ` · ${t(`stock-reason-${reason}`)}` : ''}</b>
              {#if transaction_id}<a href="#/sales/{transaction_id}">{note}</a>{:else}{note}{/if}
            </p>
            <p class="muted small">{dateTime(at)} · {made_by}</p>
          </div>
          <span class="muted small figure">{t('stock-after', { stock: figure(stock_after) })}</span>
          <b class="figure change">{signed(change)}</b>
        </li>
      {:else}
        <li class="muted">{t('stock-none')}</li>
      {/each}
    </ul>
    <Pager {list} bind:offset />
  {/snippet}
</Loaded>

<style>
  ul > li {
    padding-block: 8px;
  }
  a {
    color: var(--accent-ink);
  }
  .change {
    min-width: 56px;
    text-align: right;
  }
</style>
