<script lang="ts">
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import Keypad from '../kit/Keypad.svelte';

  interface Props {
    title: string;
    label: string;
    placeholder?: string;
    onenter: (typed: string) => Promise<unknown>;
    onclose: () => void;
  }
  let { title, label, placeholder, onenter, onclose }: Props = $props();
  let value = $state('');

  async function enter() {
    if (value.trim()) await onenter(value);
    onclose();
  }
</script>

<Dialog {title} {onclose}>
  <Form submit={t.common.ok} onsubmit={enter}><Keypad {label} {placeholder} bind:value /></Form>
</Dialog>
