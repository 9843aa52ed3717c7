<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { dateTime, money } from '../i18n/format';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';

  let offset = $state(0);
  const reports = remote(() => ask(api.GET('/v1/reports', { params: { query: { offset } } })));
</script>

<h2>{t('shift-past')}</h2>
<Loaded from={reports}>
  {#snippet children(list)}
    <ul class="card flush divided">
      {#each list.data as { id, z_number, till_name, made_at, made_by, figures } (id)}
        <li class="row">
          <div class="grow">
            <b>{t('shift-z-name', { number: z_number ?? 0, till: till_name })} · {money(figures.net_total)}</b>
            <p class="muted small">
              {dateTime(made_at)} · {made_by} · {t('shift-difference', { amount: money(figures.difference ?? '0') })}
            </p>
          </div>
          <a class="button" href="#/shift/{id}">{t('shift-show')}</a>
        </li>
      {:else}
        <li class="muted">{t('shift-none')}</li>
      {/each}
    </ul>
    <Pager {list} bind:offset />
  {/snippet}
</Loaded>
