<script lang="ts">
  import { t } from '../i18n';
  import Choice from '../kit/Choice.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { inWords, PRESETS } from './scale-layouts';

  interface Props {
    hasOthers: boolean;
    onpick: (layout: string, isOnly: boolean) => void;
    onclose: () => void;
  }
  let { hasOthers, onpick, onclose }: Props = $props();
  let preset = $state<keyof typeof PRESETS>('weight');
  let isOnly = $state(false);

  function pick() {
    onpick(PRESETS[preset], isOnly);
    return Promise.resolve(onclose());
  }
</script>

<Dialog title={t('scales-add')} {onclose} wide>
  <Form submit={t('scales-use')} onsubmit={pick}>
    <Choice
      legend={t('scales-presets')}
      options={Object.keys(PRESETS) as (typeof preset)[]}
      label={(name) => t(`scales-preset-${name}`)}
      hint={(name) => inWords(PRESETS[name]) ?? ''}
      bind:value={preset}
    />
    {#if hasOthers}<label class="tick"><input type="checkbox" bind:checked={isOnly} />{t('scales-only')}</label>{/if}
  </Form>
</Dialog>
