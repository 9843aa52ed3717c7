<script lang="ts">
  import icon from '../../../icons/icon.svg';
  import { api, ask } from '../api/client';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import PinForm from '../staff/PinForm.svelte';
  import { signIn } from '../staff/session';
  import { shop } from './shop.svelte';

  let secret = $state('');

  async function openDemo() {
    await ask(api.POST('/desktop/demo-shop'));
    await shop.refresh();
  }
</script>

<main>
  <div class="card stack">
    <img src={icon} alt="" width="72" height="72" />
    {#if shop.trouble?.code === 'no_shop'}
      <h1>{t.entrance.welcome}</h1>
      <p class="muted">{t.entrance.demoOffer}</p>
      <Form submit={t.entrance.openDemo} onsubmit={openDemo} />
    {:else if shop.trouble?.code === 'unauthorized'}
      <h1>{t.entrance.signIn}</h1>
      <p class="muted">{t.entrance.signInHelp}</p>
      <Form submit={t.entrance.signIn} onsubmit={() => shop.signIn(secret)}>
        <label class="field">
          <span>{t.entrance.secret}</span>
          <input type="password" bind:value={secret} required autocomplete="off" />
        </label>
      </Form>
    {:else if shop.status?.presence.state === 'locked'}
      <h1>{shop.status.shop_name} · {shop.status.till.name}</h1>
      <div {@attach (pad) => pad.querySelector('input')?.focus()}>
        <PinForm label={t.staff.yourPin} submit={t.entrance.signIn} onpin={signIn} />
      </div>
    {:else}
      <h1>Sello</h1>
      <p class="muted" role="status">{shop.trouble?.message ?? t.common.loading}</p>
    {/if}
  </div>
</main>

<style>
  main {
    display: grid;
    place-items: center;
    height: 100%;
  }
  .card {
    width: min(460px, 92vw);
    padding: 32px;
    box-shadow: var(--shadow);
  }
</style>
