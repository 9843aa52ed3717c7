<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { LANGUAGES, t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { shop } from '../shell/shop.svelte';
  import { say } from '../shell/toast.svelte';
  import ShopFields from './ShopFields.svelte';
  import TimeZone from './TimeZone.svelte';

  let details = $state<Schemas['ShopDetails']>({ name: '', tax_id: '', address: '', time_zone: '', language: 'en' });
  const loaded = remote(async () => (details = await ask(api.GET('/v1/shop'))));

  async function save() {
    await ask(api.PATCH('/v1/shop', { body: details }));
    // Said only now, so that it is in the new language.
    await shop.refresh();
    say(t.common.saved);
  }
</script>

<Loaded from={loaded}>
  <div class="card">
    <Form submit={t.common.save} onsubmit={save}>
      <ShopFields bind:details />
      <div class="fields">
        <TimeZone bind:value={details.time_zone} />
        <label class="field">
          <span>{t.setup.steps.language[0]}</span>
          <select bind:value={details.language}>
            {#each LANGUAGES as { code, name } (code)}<option value={code} lang={code}>{name}</option>{/each}
          </select>
        </label>
      </div>
    </Form>
  </div>
</Loaded>
