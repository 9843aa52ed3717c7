<script lang="ts">
  import { api, ask } from '../api/client';
  import { host, rememberKey } from '../api/host';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Notices from '../regime/Notices.svelte';
  import { shop } from '../shell/shop.svelte';

  let name = $state('');
  const obstacles = remote(() => ask(api.GET('/v1/go-live')));

  async function goLive() {
    const { key } = await ask(api.POST('/v1/go-live', { body: { shop_name: name } }));
    if (!host.isDesktop) rememberKey(key);
    await shop.enter();
  }
</script>

{#if shop.status?.environment === 'production'}
  <p class="note good">{t('live-is-live')}</p>
{:else}
  <div class="card stack">
    <h2>{t('live-what')}</h2>
    <ul>
      <li>{t('live-consequence-real')}</li>
      <li>{t('live-consequence-series')}</li>
      <li>{t('live-consequence-keys')}</li>
    </ul>
  </div>
  <Loaded from={obstacles}>
    {#snippet children({ data, warnings })}
      <div class="card stack">
        {#if data.length > 0}
          <h2>{t('live-obstacles')}</h2>
          <Notices notices={[...data, ...warnings]} />
        {:else}
          <Form submit={t('live-confirm')} onsubmit={goLive}>
            {#if warnings.length > 0}<Notices notices={warnings} />{:else}<p class="note good">
                {t('live-ready')}
              </p>{/if}
            <label class="field">
              <span>{t('live-type-name', { name: shop.status?.shop_name ?? '' })}</span>
              <input bind:value={name} required autocomplete="off" />
            </label>
          </Form>
        {/if}
      </div>
    {/snippet}
  </Loaded>
{/if}

<style>
  ul {
    display: grid;
    gap: 6px;
    padding-left: 20px;
    list-style: disc;
  }
</style>
