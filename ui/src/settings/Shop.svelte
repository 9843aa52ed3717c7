<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import ShopFields from './ShopFields.svelte';

  let details = $state<Schemas['ShopDetails']>({ name: '', tax_id: '', address: '', time_zone: '' });
  const loaded = remote(async () => (details = await ask(api.GET('/v1/shop'))));
</script>

<Loaded from={loaded}>
  <div class="card">
    <Form submit={t.common.save} done={t.common.saved} onsubmit={() => ask(api.PATCH('/v1/shop', { body: details }))}>
      <ShopFields bind:details />
      <label class="field">
        <span>{t.shop.timeZone}</span><input bind:value={details.time_zone} list="zones" required />
      </label>
      <datalist id="zones">
        {#each Intl.supportedValuesOf('timeZone') as zone (zone)}<option value={zone}></option>{/each}
      </datalist>
    </Form>
  </div>
</Loaded>
