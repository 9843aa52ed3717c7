<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t, tIfKnown } from '../i18n';
  import { dateTime } from '../i18n/format';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';

  let offset = $state(0);
  const audit = remote(() => ask(api.GET('/v1/audit', { params: { query: { offset } } })));
</script>

<Loaded from={audit}>
  {#snippet children(list)}
    <ul class="card flush divided">
      {#each list.data as { action, detail, actor, at }, place (place)}
        <li>
          <b>{tIfKnown(`activity-action-${action}`) ?? action}</b>{detail ? `: ${detail}` : ''}
          <p class="muted small">{actor} · {dateTime(at)}</p>
        </li>
      {:else}
        <li class="muted">{t('activity-none')}</li>
      {/each}
    </ul>
    <Pager {list} bind:offset />
  {/snippet}
</Loaded>
