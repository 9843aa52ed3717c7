<script lang="ts">
  import Form from '../kit/Form.svelte';
  import Keypad from '../kit/Keypad.svelte';

  let { label, submit, onpin }: { label: string; submit: string; onpin: (pin: string) => Promise<unknown> } = $props();
  let pin = $state('');

  async function enter() {
    const typed = pin;
    pin = '';
    if (typed) await onpin(typed);
  }
</script>

<Form {submit} onsubmit={enter}>
  <Keypad>
    <label class="field">
      <span>{label}</span><input type="password" inputmode="none" autocomplete="off" bind:value={pin} />
    </label>
  </Keypad>
</Form>
