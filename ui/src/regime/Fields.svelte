<script lang="ts">
  import type { Schemas } from '../api/client';
  import FieldInput from './FieldInput.svelte';

  interface Props {
    fields: Schemas['Field'][];
    values: Schemas['FormRow'];
    mayStayBlank?: boolean;
    /** The first field names a row of a list, and another name would make another row. */
    keepsName?: boolean;
  }
  let { fields, values = $bindable(), mayStayBlank, keepsName = false }: Props = $props();
</script>

<div>
  {#each fields as field, at (field.name)}
    <FieldInput
      {field}
      {mayStayBlank}
      disabled={keepsName && at === 0}
      bind:value={() => values[field.name] ?? '', (typed) => (values = { ...values, [field.name]: typed })}
    />
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(250px, 1fr));
    gap: 14px;
  }
</style>
