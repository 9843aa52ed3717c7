<script lang="ts">
  import { api, ask, byId } from '../api/client';
  import { host } from '../api/host';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import ShownOnce from '../kit/ShownOnce.svelte';
  import { onAnyChange } from '../shell/shop.svelte';
  import { attempt } from '../shell/toast.svelte';
  import Listener from './Listener.svelte';

  let name = $state('');
  let offset = $state(0);
  let signIn = $state('');
  let url = $state(host.isDesktop ? undefined : host.origin);
  const tills = remote(() => ask(api.GET('/v1/tills', { params: { query: { offset } } })), onAnyChange);

  async function add() {
    await ask(api.POST('/v1/tills', { body: { name } }));
    name = '';
  }

  async function invite(id: string) {
    signIn = `${url}/#token=${(await ask(api.POST('/v1/tills/{id}/sign-in', byId(id)))).token}`;
  }
</script>

{#if host.isDesktop}<Listener bind:url />{/if}

<Loaded from={tills}>
  {#snippet children(list)}
    <ul class="card flush divided">
      {#each list.data as till (till.id)}
        <li class="row">
          <p class="grow"><b>{till.name}</b> <span class="muted">· {t.tills.series(till.series)}</span></p>
          <button class="button" disabled={!url} onclick={() => attempt(() => invite(till.id))}>{t.tills.link}</button>
        </li>
      {/each}
    </ul>
    <Pager {list} bind:offset />
  {/snippet}
</Loaded>

<div class="card">
  <Form submit={t.tills.add} onsubmit={add}>
    <label class="field"><span>{t.common.name}</span><input bind:value={name} required /></label>
  </Form>
</div>

{#if signIn}<ShownOnce
    title={t.tills.link}
    hint={t.tills.linkHint}
    secret={signIn}
    onclose={() => (signIn = '')}
  />{/if}
