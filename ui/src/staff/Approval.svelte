<script lang="ts">
  import { onDestroy } from 'svelte';
  import { approval } from '../api/approval.svelte';
  import { Refusal } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import PinForm from './PinForm.svelte';

  const cancel = () => approval.pending?.cancel();
  onDestroy(cancel);

  async function approve(pin: string) {
    const refused = await approval.pending?.approve(pin);
    if (refused) throw new Refusal(refused, 'wrong_pin');
  }
</script>

{#if approval.pending}
  <Dialog title={t('staff-ask-manager')} onclose={cancel} locked={approval.sending}>
    <p class="muted">{approval.pending.why}</p>
    <PinForm label={t('staff-manager-pin')} submit={t('staff-approve')} onpin={approve} />
  </Dialog>
{/if}
