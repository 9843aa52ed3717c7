<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { LANGUAGES, t } from '../i18n';
  import { draft } from '../kit/draft.svelte';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { shop } from '../shell/shop.svelte';
  import { say } from '../shell/toast.svelte';
  import ShopFields from './ShopFields.svelte';
  import TimeZone from './TimeZone.svelte';

  const loaded = remote(() => ask(api.GET('/v1/shop')));
  const form = draft(() => loaded.value);

  async function save() {
    await form.save((body) => ask(api.PATCH('/v1/shop', { body })));
    // Said only now, so that it is in the new language.
    await shop.refresh();
    say(t('common-saved'));
  }
</script>

<Loaded from={loaded}>
  <div class="card">
    <Form submit={t('common-save')} onsubmit={save}>
      {#if form.values}
        <ShopFields bind:details={form.values} />
        <div class="fields">
          <TimeZone bind:value={form.values.time_zone} />
          <label class="field">
            <span>{t('setup-step-language')}</span>
            <select bind:value={form.values.language}>
              {#each LANGUAGES as { code, name } (code)}<option value={code} lang={code}>{name}</option>{/each}
            </select>
          </label>
        </div>
      {/if}
    </Form>
  </div>
</Loaded>
