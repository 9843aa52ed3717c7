<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { numberText } from './number-text.svelte';

  let { value = $bindable(), ...rest }: Omit<HTMLInputAttributes, 'value'> & { value: string | undefined } = $props();
  const field = numberText(
    () => value ?? '',
    (sent) => (value = sent),
  );
</script>

<input inputmode="decimal" {...rest} bind:value={field.text} />
