<script lang="ts">
  import { api, ask } from '../api/client';
  import { host } from '../api/host';
  import { lost } from '../api/once.svelte';
  import { remote } from '../api/remote.svelte';
  import Join from '../desktop/Join.svelte';
  import Joined from '../desktop/Joined.svelte';
  import { server } from '../desktop/server.svelte';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import Welcome from '../setup/Welcome.svelte';
  import PinForm from '../staff/PinForm.svelte';
  import { signIn } from '../staff/session';
  import Later from './Later.svelte';
  import Porch from './Porch.svelte';
  import { shop } from './shop.svelte';

  let secret = $state('');
  const code = $derived(shop.trouble?.code);
  const isEmpty = remote(
    async () => code === 'unauthorized' && !host.isDesktop && (await ask(api.GET('/setup'))).is_empty,
  );
</script>

{#if code === 'no_shop'}
  <Welcome />
{:else if isEmpty.value}
  <Later>{#snippet children({ Begin })}<Begin />{/snippet}</Later>
{:else}
  <Porch>
    {#if code === 'unauthorized' && server.url}
      <h1>{t('computer-revoked')}</h1>
      <Join />
      <Joined url={server.url} />
    {:else if code === 'unauthorized'}
      <h1>{t('entrance-sign-in')}</h1>
      <p class="muted">{t('entrance-sign-in-help')}</p>
      <Form submit={t('entrance-sign-in')} onsubmit={() => shop.signIn(secret)}>
        <label class="field">
          <span>{t('entrance-secret')}</span>
          <input
            data-scans="enter"
            bind:value={secret}
            required
            autocomplete="off"
            spellcheck="false"
            placeholder="XXXX-XXXX-XXXX"
          />
        </label>
      </Form>
    {:else if shop.status?.presence.state === 'locked'}
      <h1>{shop.status.shop_name} · {shop.status.till.name}</h1>
      {#if code === 'no_connection'}<p class="note bad" role="status">{t('lost-server')}</p>{/if}
      {#if lost.fate}<p class="note warn" role="status">{t(`lost-fate-${lost.fate}`)}</p>{/if}
      <div {@attach (pad) => pad.querySelector('input')?.focus()}>
        <PinForm label={t('staff-your-pin')} submit={t('entrance-sign-in')} onpin={signIn} />
      </div>
    {:else}
      <h1>Sello</h1>
      {#if code === 'no_connection'}<p class="note bad">{t('lost-server')}</p>{/if}
      <p class="muted" role="status">{shop.trouble?.message ?? t('common-loading')}</p>
      {#if code && server.url}<Joined url={server.url} />{/if}
    {/if}
  </Porch>
{/if}
