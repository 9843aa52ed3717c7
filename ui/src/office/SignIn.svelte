<script lang="ts">
  import { ask } from '../api/client';
  import { rememberKey } from '../api/host';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import LanguagePicker from '../setup/LanguagePicker.svelte';
  import Porch from '../shell/Porch.svelte';
  import { office } from './client';

  /** With the token of an invitation, the password is a new one. */
  let { token }: { token?: string } = $props();
  let email = $state('');
  let password = $state('');

  async function signIn() {
    const body = token ? { token, password } : { email, password };
    rememberKey((await ask(office.POST('/session', { body }))).key);
    if (token) history.replaceState(null, '', '#/');
    // Nothing of the person before may stay on screen.
    location.reload();
  }
</script>

<Porch>
  <h1>{t(token ? 'office-welcome' : 'settings-tab-office')}</h1>
  <Form submit={t('entrance-sign-in')} onsubmit={signIn}>
    {#if !token}
      <label class="field">
        <span>{t('customers-email')}</span>
        <input
          inputmode="email"
          autocomplete="username"
          required
          bind:value={email}
          {@attach (field) => field.focus()}
        />
      </label>
    {/if}
    <label class="field">
      <span>{t(token ? 'office-new-password' : 'office-password')}</span>
      <input
        type="password"
        autocomplete={token ? 'new-password' : 'current-password'}
        required
        bind:value={password}
      />
    </label>
  </Form>
  {#if token}<a href="#/">{t('office-has-password')}</a>{:else}<p class="muted small">{t('office-forgot')}</p>{/if}
  <LanguagePicker />
</Porch>
