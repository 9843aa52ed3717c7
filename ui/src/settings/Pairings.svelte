<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { dateTime } from '../i18n/format';
  import Confirm from '../kit/Confirm.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { shop } from '../shell/shop.svelte';

  let { tills }: { tills: Schemas['Till'][] } = $props();
  const pairings = remote(() => ask(api.GET('/v1/pairings')));
</script>

<h2>{t('pairing-devices')}</h2>
<Loaded from={pairings}>
  {#snippet children({ data })}
    <ul class="card flush divided" aria-label={t('pairing-devices')}>
      {#each data.filter((key) => !key.revoked_at) as key (key.id)}
        {const till = $derived(tills.find(({ id }) => id === key.till_id)?.name ?? key.name)}
        <li class="row">
          <div class="grow">
            <b>{till}</b>
            {#if key.id === shop.status?.key_id}<span class="badge plain">{t('pairing-this-one')}</span>{/if}
            <p class="muted small">{t('pairing-since', { at: dateTime(key.created_at) })}</p>
          </div>
          <Confirm
            label={t('keys-revoke')}
            question={t('pairing-revoke-question', { till })}
            warning={key.id === shop.status?.key_id ? t('pairing-this-device') : undefined}
            onconfirm={() => ask(api.DELETE('/v1/keys/{id}', byId(key.id)))}
          />
        </li>
      {:else}
        <li class="muted">{t('pairing-none')}</li>
      {/each}
    </ul>
  {/snippet}
</Loaded>
