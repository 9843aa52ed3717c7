<script lang="ts">
  import Dialog from './Dialog.svelte';
  import Form from './Form.svelte';

  interface Props {
    label: string;
    question: string;
    /** What else it will do, that the person may not expect. */
    warning?: string;
    onconfirm: () => Promise<unknown>;
  }

  let { label, question, warning, onconfirm }: Props = $props();
  let asking = $state(false);
  const close = () => (asking = false);
</script>

<button type="button" class="button quiet danger" onclick={() => (asking = true)}>{label}</button>

{#if asking}
  <Dialog title={label} onclose={close}>
    <Form submit={label} onsubmit={() => onconfirm().then(close)}>
      <p>{question}</p>
      {#if warning}<p class="note bad">{warning}</p>{/if}
    </Form>
  </Dialog>
{/if}
