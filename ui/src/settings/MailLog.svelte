<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { dateTime } from '../i18n/format';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';

  const TONES = { waiting: 'warn', sent: 'good', failed: 'bad' };

  let offset = $state(0);
  const mails = remote(() => ask(api.GET('/v1/mails', { params: { query: { offset, limit: 10 } } })));
</script>

<h2>{t('mail-log')}</h2>
<Loaded from={mails}>
  {#snippet children(list)}
    <ul class="card flush divided">
      {#each list.data as mail (mail.id)}
        <li class="row">
          <div class="grow">
            <b>{mail.to}</b>
            <p class="muted small">{dateTime(mail.created_at)}</p>
            {#if mail.error}<p class="small">{mail.error}</p>{/if}
          </div>
          <span class="badge {TONES[mail.status]}">{t(`mail-status-${mail.status}`)}</span>
          <a class="button quiet" href="#/sales/{mail.transaction_id}">{t('alerts-show-sale')}</a>
        </li>
      {:else}
        <li class="muted">{t('mail-none')}</li>
      {/each}
    </ul>
    <Pager {list} bind:offset />
  {/snippet}
</Loaded>
