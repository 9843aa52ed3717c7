<script lang="ts">
  import NumberField from './NumberField.svelte';

  interface Props {
    label: string;
    hint?: string;
    least: number;
    most: number;
    optional?: boolean;
    /** For the API's integers. NaN while there is none. */
    value: number;
  }

  let { label, hint, least, most, optional = false, value = $bindable() }: Props = $props();
</script>

<NumberField
  {label}
  {hint}
  kind="whole"
  bounds={{ least, most }}
  inputmode="numeric"
  required={!optional}
  bind:value={() => (Number.isNaN(value) ? '' : String(value)), (typed) => (value = typed ? Number(typed) : NaN)}
/>
