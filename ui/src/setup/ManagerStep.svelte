<script lang="ts">
  import { api, ask, Refusal } from '../api/client';
  import { t } from '../i18n';
  import { signedIn, signIn } from '../staff/session';
  import StepForm from './StepForm.svelte';

  let { ondone }: { ondone: () => void } = $props();
  const manager = signedIn();
  let name = $state('');
  let pin = $state('');
  let again = $state('');

  async function save() {
    if (manager) return ondone();
    if (pin !== again) throw new Refusal(t('setup-pins-differ'), 'pins_differ');
    const body = { name, pin, role: 'manager' } as const;
    await ask(api.POST('/v1/staff', { body }));
    // The first PIN locks the till, and the set-up is drawn afresh after it.
    ondone();
    await signIn(body.pin);
  }
</script>

<StepForm onsubmit={save}>
  {#if manager}
    <p class="note good">{t('setup-has-manager', { name: manager.name })}</p>
  {:else}
    <div class="card stack">
      <label class="field"><span>{t('common-name')}</span><input bind:value={name} required /></label>
      <div class="fields">
        <label class="field">
          <span>{t('staff-pin')}</span>
          <input type="password" inputmode="numeric" autocomplete="off" bind:value={pin} required />
        </label>
        <label class="field">
          <span>{t('setup-pin-again')}</span>
          <input type="password" inputmode="numeric" autocomplete="off" bind:value={again} required />
        </label>
      </div>
    </div>
  {/if}
</StepForm>
