<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '../i18n';
  import Dialog from './Dialog.svelte';
  import Form from './Form.svelte';
  import Keypad from './Keypad.svelte';

  interface Props {
    title: string;
    label: string;
    placeholder?: string;
    money?: boolean;
    onenter: (typed: string) => Promise<unknown>;
    onclose: () => void;
    children?: Snippet;
  }
  let { title, label, placeholder, money, onenter, onclose, children }: Props = $props();
  let value = $state('');

  async function enter() {
    if (value.trim()) await onenter(value);
    onclose();
  }
</script>

<Dialog {title} {onclose}>
  <Form submit={t.common.ok} onsubmit={enter}>
    {@render children?.()}<Keypad {label} {placeholder} {money} bind:value />
  </Form>
</Dialog>
