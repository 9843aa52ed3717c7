<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { host, rememberKey } from '../api/host';
  import { remote } from '../api/remote.svelte';
  import { language, t } from '../i18n';
  import Choice from '../kit/Choice.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import ShopFields from '../settings/ShopFields.svelte';
  import TimeZone from '../settings/TimeZone.svelte';
  import { shop } from '../shell/shop.svelte';
  import LanguagePicker from './LanguagePicker.svelte';
  import StepForm from './StepForm.svelte';
  import { stepsFor } from './steps';
  import Wizard from './Wizard.svelte';

  let { oncancel }: { oncancel?: () => void } = $props();
  const linkedCode = () => /^#setup=(.+)/.exec(location.hash)?.[1] ?? '';

  let step = $state<'language' | 'shop'>('language');
  let code = $state(linkedCode());
  let details = $state({ name: '', tax_id: '', address: '' });
  let regimeName = $state<string>();
  let environment = $state<Schemas['Environment']>();
  const choices = remote(() => ask(api.GET('/setup')));
  const regimeNamed = (wanted?: string) => choices.value?.regimes.find(({ name }) => name === wanted);
  const regime = $derived(regimeNamed(regimeName));
  let timeZone = $derived(regime?.time_zone ?? '');

  async function create() {
    if (!regime || !environment) return;
    const body = { ...details, regime: regime.name, environment, time_zone: timeZone, language: language.current };
    if (host.isDesktop) await ask(api.POST('/desktop/shops', { body }));
    else rememberKey((await ask(api.POST('/setup', { body: { code, shop: body } }))).key);
    await shop.enter();
  }
</script>

<svelte:window onhashchange={() => (code = linkedCode() || code)} />

<Wizard steps={stepsFor(regimeName)} {step}>
  {#if step === 'language'}
    <div class="card"><LanguagePicker large /></div>
  {:else}
    <Loaded from={choices}>
      {#snippet children({ regimes })}
        <StepForm onsubmit={create}>
          <div class="card stack"><ShopFields bind:details /></div>
          <div class="card">
            <Choice
              legend={t('setup-regime')}
              options={regimes.map(({ name }) => name)}
              label={(name) => regimeNamed(name)?.title ?? name}
              hint={(name) => regimeNamed(name)?.currency ?? ''}
              bind:value={() => regimeName, (chosen) => ([regimeName, environment] = [chosen, undefined])}
            />
          </div>
          {#if regime}
            <div class="card stack" {@attach (card) => card.scrollIntoView({ block: 'nearest' })}>
              <Choice
                legend={t('setup-environment')}
                options={regime.environments}
                label={(environment) => t(`setup-environment-${environment}`)}
                hint={(environment) => t(`setup-environment-${environment}-hint`)}
                bind:value={environment}
              />
              <TimeZone bind:value={timeZone} />
            </div>
          {/if}
          {#if !host.isDesktop}
            <label class="card field">
              <span>{t('setup-code')}</span><input bind:value={code} required autocomplete="off" spellcheck="false" />
              <span class="muted small">{t('setup-code-hint')}</span>
            </label>
          {/if}
        </StepForm>
      {/snippet}
    </Loaded>
  {/if}
  {#snippet footer()}
    {#if step === 'language'}
      {#if oncancel}<button class="button" onclick={oncancel}>{t('setup-back')}</button>{/if}
      <button class="button primary" onclick={() => (step = 'shop')}>{t('setup-next')}</button>
    {:else}
      <button class="button" onclick={() => (step = 'language')}>{t('setup-back')}</button>
      <button class="button primary" form="step">{t('setup-create')}</button>
    {/if}
  {/snippet}
</Wizard>
