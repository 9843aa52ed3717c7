<script lang="ts">
  import { api, ask, byId, shownOnce } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { dateTime } from '../i18n/format';
  import Confirm from '../kit/Confirm.svelte';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { shop } from '../shell/shop.svelte';
  import Pager from '../kit/Pager.svelte';
  import ShownOnce from '../kit/ShownOnce.svelte';

  let name = $state('');
  let readOnly = $state(false);
  let issued = $state('');
  let offset = $state(0);
  const keys = remote(() => ask(api.GET('/v1/keys', { params: { query: { offset } } })));

  async function create() {
    issued = shownOnce(
      (await ask(api.POST('/v1/keys', { body: { name, access: readOnly ? 'read_only' : 'full' } }))).key,
    );
    name = '';
    await keys.reload();
  }
</script>

<div class="card">
  <Form submit={t('keys-create')} onsubmit={create}>
    <label class="field"><span>{t('keys-name')}</span><input bind:value={name} required /></label>
    <label class="tick"><input type="checkbox" bind:checked={readOnly} />{t('keys-read-only-hint')}</label>
  </Form>
</div>

<Loaded from={keys}>
  {#snippet children(list)}
    <ul class="card flush divided">
      {#each list.data as key (key.id)}
        <li class="row">
          <div class="grow">
            <b>{key.name}</b>
            <p class="muted small">…{key.ends_with} · {dateTime(key.created_at)}</p>
          </div>
          <span class="badge {key.revoked_at ? 'bad' : 'plain'}">
            {t(`keys-access-${key.revoked_at ? 'revoked' : key.access}`)}
          </span>
          {#if !key.revoked_at}
            <Confirm
              label={t('keys-revoke')}
              question={t('keys-revoke-question', { name: key.name })}
              warning={key.id === shop.status?.key_id ? t('pairing-this-device') : undefined}
              onconfirm={() => ask(api.DELETE('/v1/keys/{id}', byId(key.id))).then(keys.reload)}
            />
          {/if}
        </li>
      {:else}
        <li class="muted">{t('keys-none')}</li>
      {/each}
    </ul>
    <Pager {list} bind:offset />
  {/snippet}
</Loaded>

{#if issued}<ShownOnce
    title={t('keys-issued')}
    hint={t('common-shown-once')}
    secret={issued}
    onclose={() => (issued = '')}
  />{/if}
