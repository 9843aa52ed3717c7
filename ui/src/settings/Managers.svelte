<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { onAnyChange } from '../shell/shop.svelte';

  let manager = $state({ name: '', pin: '' });
  const managers = remote(() => ask(api.GET('/v1/managers')), onAnyChange);

  async function save() {
    await ask(api.PUT('/v1/managers', { body: manager }));
    manager = { name: '', pin: '' };
  }
</script>

<div class="card">
  <Form submit={t.managers.save} done={t.common.saved} onsubmit={save}>
    <div class="fields">
      <label class="field"><span>{t.common.name}</span><input bind:value={manager.name} required /></label>
      <label class="field">
        <span>{t.managers.pin}</span>
        <input type="password" inputmode="numeric" autocomplete="off" bind:value={manager.pin} required />
      </label>
    </div>
  </Form>
</div>

<Loaded from={managers}>
  {#snippet children({ data })}
    <ul class="card flush divided">
      {#each data as { name } (name)}<li>{name}</li>{:else}<li class="muted">{t.managers.none}</li>{/each}
    </ul>
  {/snippet}
</Loaded>
