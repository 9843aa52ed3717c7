<script lang="ts">
  import Dialog from './Dialog.svelte';
  import Form from './Form.svelte';

  let { label, question, onconfirm }: { label: string; question: string; onconfirm: () => Promise<unknown> } = $props();
  let asking = $state(false);
  const close = () => (asking = false);
</script>

<button type="button" class="button quiet danger" onclick={() => (asking = true)}>{label}</button>

{#if asking}
  <Dialog title={label} onclose={close}>
    <Form submit={label} onsubmit={() => onconfirm().then(close)}><p>{question}</p></Form>
  </Dialog>
{/if}
