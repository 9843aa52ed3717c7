<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Choice from '../kit/Choice.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import OffForGood from './OffForGood.svelte';

  let { home, onclose }: { home?: Schemas['Computer']; onclose: () => void } = $props();
  let fate = $state<'returns' | 'gone'>();
  const away = $derived(home?.is_in_reach ? undefined : home);

  const promote = () =>
    ask(api.POST('/v1/computers/promote', { body: { retire: fate === 'gone' ? away?.id : undefined } }));
</script>

<Dialog title={t('promote-action')} {onclose} wide>
  <Form submit={t('promote-confirm')} done={t('promote-done')} onsubmit={() => promote().then(onclose)}>
    <p>{t('promote-what')}</p>
    {#if away}
      <Choice
        legend={t('retiring-fate', { computer: away.name })}
        options={['returns', 'gone']}
        label={(option) => t(`promote-${option}`)}
        hint={(option) => t(`promote-${option}-hint`)}
        bind:value={fate}
      />
      {#if fate === 'gone'}<OffForGood computer={away} />{/if}
    {:else if home}
      <p class="muted">{t('promote-home-stays', { computer: home.name })}</p>
    {/if}
  </Form>
</Dialog>
