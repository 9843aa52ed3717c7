<script lang="ts">
  import { api, ask, refusal } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';

  let { name, onleft }: { name: string; onleft: () => Promise<void> } = $props();
  let asking = $state(false);
  let cannotTell = $state(false);
  let unheard = $state(false);

  async function leave() {
    try {
      await ask(api.DELETE('/v1/office', { params: { query: { unheard } } }));
    } catch (thrown) {
      cannotTell = refusal(thrown).code.startsWith('office_');
      throw thrown;
    }
    await onleft();
  }
</script>

<button class="button quiet danger" onclick={() => (asking = true)}>{t('chain-leave')}</button>

{#if asking}
  <Dialog title={t('chain-leave')} onclose={() => (asking = false)}>
    <Form submit={t('chain-leave')} onsubmit={leave}>
      <p>{t('chain-leave-question', { name })}</p>
      {#if cannotTell}
        <label class="tick"><input type="checkbox" bind:checked={unheard} />{t('chain-leave-unheard')}</label>
      {/if}
      {#if unheard}<p class="note bad">{t('chain-leave-unheard-warning')}</p>{/if}
    </Form>
  </Dialog>
{/if}
