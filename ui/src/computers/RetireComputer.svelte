<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Choice from '../kit/Choice.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import OffForGood from './OffForGood.svelte';

  let { computer, hasStopped, onclose }: { computer: Schemas['Computer']; hasStopped: boolean; onclose: () => void } =
    $props();
  let fate = $state<'broken' | 'stolen'>();

  const retire = () =>
    ask(api.POST('/v1/computers/{id}/retire', { ...byId(computer.id), body: { shut_out: fate === 'stolen' } }));
</script>

<Dialog title={t('retiring-title', { computer: computer.name })} {onclose} wide>
  <Form
    submit={t('retiring-confirm', { computer: computer.name })}
    done={t('retiring-done', { computer: computer.name })}
    onsubmit={() => retire().then(onclose)}
  >
    {#if hasStopped}
      <p>{t('branch-retiring')}</p>
    {:else}
      <p>{t('retiring-what')}</p>
      <Choice
        legend={t('retiring-fate', { computer: computer.name })}
        options={['broken', 'stolen']}
        label={(option) => t(`retiring-${option}`)}
        hint={(option) => t(`retiring-${option}-hint`)}
        bind:value={fate}
      />
      <OffForGood {computer} />
    {/if}
  </Form>
</Dialog>
