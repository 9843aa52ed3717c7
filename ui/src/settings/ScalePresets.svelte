<script lang="ts">
  import { t } from '../i18n';
  import Choice from '../kit/Choice.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { listed } from '../kit/listed';
  import { inWords, overlap, PRESETS } from './scale-layouts';

  interface Props {
    layouts: string[];
    onpick: (layouts: string[]) => void;
    onclose: () => void;
  }
  let { layouts, onpick, onclose }: Props = $props();
  let preset = $state<keyof typeof PRESETS>('weight');
  const replaced = $derived(layouts.filter((other) => overlap(other, PRESETS[preset])));

  function pick() {
    onpick([...layouts.filter((other) => !replaced.includes(other)), PRESETS[preset]]);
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
    {#if replaced.length > 0}<p class="note warn">{t('scales-replaces', { layouts: listed(replaced) })}</p>{/if}
  </Form>
</Dialog>
