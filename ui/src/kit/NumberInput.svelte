<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { numberText } from './number-text.svelte';

  type Props = Omit<HTMLInputAttributes, 'value'> & { value: string | undefined; money?: boolean };
  let { value = $bindable(), money = false, ...rest }: Props = $props();
  const field = numberText(
    () => value ?? '',
    (sent) => (value = sent),
    () => money,
  );
</script>

<input inputmode="decimal" {...rest} bind:value={field.text} />
