<script lang="ts">
  import { api, ask, byId, shownOnce, type Schemas } from '../api/client';
  import { host } from '../api/host';
  import { remote } from '../api/remote.svelte';
  import { holdsLedger, server } from '../desktop/server.svelte';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import { shop } from '../shell/shop.svelte';
  import { attempt } from '../shell/toast.svelte';
  import Listener from './Listener.svelte';
  import PairingCode from './PairingCode.svelte';
  import Pairings from './Pairings.svelte';
  import TillEditor from './TillEditor.svelte';

  let name = $state('');
  let offset = $state(0);
  let editing = $state.raw<Schemas['Till']>();
  let invitation = $state<{ till: string; code: string }>();
  let url = $state(host.isDesktop ? server.url : host.origin);
  const tills = remote(() => ask(api.GET('/v1/tills', { params: { query: { offset } } })));

  async function add() {
    await ask(api.POST('/v1/tills', { body: { name } }));
    name = '';
  }

  async function invite(till: Schemas['Till']) {
    invitation = {
      till: till.name,
      code: shownOnce((await ask(api.POST('/v1/tills/{id}/sign-in', byId(till.id)))).token),
    };
  }
</script>

{#if holdsLedger()}<Listener bind:url />{/if}

<Loaded from={tills}>
  {#snippet children(list)}
    <ul class="card flush divided">
      {#each list.data as till (till.id)}
        <li class="row">
          <div class="grow">
            <b>{till.name}</b>
            {#if till.id === shop.status?.till.id}<span class="badge plain">{t('tills-this-one')}</span>{/if}
            <p class="muted small">{t('tills-series', { series: till.series })}</p>
          </div>
          <button class="button quiet" onclick={() => (editing = till)}>{t('regime-edit')}</button>
          <button class="button" disabled={!url} onclick={() => attempt(() => invite(till))}>
            {t('pairing-make')}
          </button>
        </li>
      {/each}
      {#if !url}<li class="muted small">{t('pairing-needs-network')}</li>{/if}
    </ul>
    <Pager {list} bind:offset />
  {/snippet}
</Loaded>

<div class="card">
  <Form submit={t('tills-add')} onsubmit={add}>
    <h2>{t('tills-add')}</h2>
    <label class="field"><span>{t('common-name')}</span><input bind:value={name} required /></label>
  </Form>
</div>

<Pairings tills={tills.value?.data ?? []} />

{#if editing}<TillEditor till={editing} onclose={() => (editing = undefined)} />{/if}
{#if invitation && url}<PairingCode {...invitation} {url} onclose={() => (invitation = undefined)} />{/if}
