<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, type Schemas } from '../api/client';
  import Import from '../catalogue/Import.svelte';
  import type { Upload } from '../catalogue/upload.svelte';
  import { holdsLedger } from '../desktop/server.svelte';
  import Shops from '../desktop/Shops.svelte';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import { gatherUnsaved } from '../kit/unsaved';
  import ConnectionTest from '../regime/ConnectionTest.svelte';
  import CredentialsForm from '../regime/CredentialsForm.svelte';
  import Forms from '../regime/Forms.svelte';
  import Printer from '../settings/Printer.svelte';
  import Shop from '../settings/Shop.svelte';
  import { go } from '../shell/route.svelte';
  import { shop } from '../shell/shop.svelte';
  import { attempt } from '../shell/toast.svelte';
  import { signedIn } from '../staff/session';
  import BackupStep from './BackupStep.svelte';
  import ManagerStep from './ManagerStep.svelte';
  import PolicyStep from './PolicyStep.svelte';
  import { forgetProgress, savedProgress, saveProgress, stepsFor, type Progress } from './steps';
  import Wizard from './Wizard.svelte';

  let { status }: { status: Schemas['Status'] } = $props();
  const { account_id: id, regime } = untrack(() => status);
  const steps = stepsFor(regime);

  let progress = $state.raw(savedProgress(id));
  let switching = $state(false);
  let upload = $state<Upload>();
  const unsaved = gatherUnsaved();
  const current = () => progress.step ?? steps[steps.indexOf('shop') + 1] ?? 'policy';
  const step = $derived(current());

  function move(by: number, more: Progress = {}) {
    progress = { ...progress, ...more, step: steps[steps.indexOf(current()) + by] };
    saveProgress(id, progress);
  }

  async function saveAndMoveOn() {
    for (const save of [...unsaved]) if (!(await save())) return;
    move(1);
  }

  const finish = () =>
    attempt(async () => {
      if (!progress.policy) return move(steps.indexOf('policy') - steps.indexOf(step));
      await ask(api.POST('/v1/setup/finish', { body: progress.policy }));
      forgetProgress(id);
      go('sell');
      await shop.refresh();
    });
</script>

<Wizard {steps} {step}>
  {#if shop.trouble}<p class="note bad" role="alert">{shop.trouble.message}</p>{/if}
  {#if step === 'shop'}
    <Shop />
  {:else if step === 'regime'}
    <Forms><CredentialsForm /></Forms>
    <ConnectionTest />
  {:else if step === 'policy'}
    <PolicyStep earlier={progress.policy} onchosen={(policy) => move(1, { policy })} />
  {:else if step === 'manager'}
    <ManagerStep ondone={() => move(1)} />
  {:else if step === 'backups'}
    {#if signedIn()}<BackupStep ondone={() => move(1)} />{/if}
  {:else if step === 'printer'}
    {#if signedIn()}<Printer />{/if}
  {:else}
    <Import ondone={finish} bind:upload />
  {/if}
  {#snippet footer()}
    {#if step !== 'shop'}<button class="button" onclick={() => move(-1)}>{t('setup-back')}</button>{/if}
    {#if holdsLedger()}<button class="button quiet" onclick={() => (switching = true)}>
        {t('computer-shops')}
      </button>{/if}
    <span class="grow"></span>
    {#if step === 'policy' || step === 'manager'}
      <button class="button primary" form="step">{t('setup-next')}</button>
    {:else if step === 'backups'}
      <button class="button" onclick={() => move(1)}>{t('setup-skip')}</button>
      <button class="button primary" form="step">{t('setup-next')}</button>
    {:else if step === 'products'}
      <button class="button" disabled={upload?.importing} onclick={finish}>
        {upload && !upload.result ? t('setup-without-file') : t('setup-finish')}
      </button>
    {:else if step === 'printer' && !status.printer.condition && unsaved.size === 0}
      <button class="button" onclick={() => move(1)}>{t('setup-skip')}</button>
    {:else}
      {#if unsaved.size > 0}<button class="button" onclick={() => move(1)}>{t('setup-skip')}</button>{/if}
      <button class="button primary" onclick={saveAndMoveOn}>{t('setup-next')}</button>
    {/if}
  {/snippet}
</Wizard>

{#if switching}<Dialog title={t('computer-shops')} onclose={() => (switching = false)} wide><Shops /></Dialog>{/if}
