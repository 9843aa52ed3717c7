<script lang="ts">
  import type { Schemas } from '../api/client';

  interface Props {
    label: string;
    /** What choosing none means. */
    none: string;
    shops: Schemas['NamedShop'][];
    /** Empty for none. */
    value: string;
    required?: boolean;
  }
  let { label, none, shops, value = $bindable(), required = false }: Props = $props();
</script>

<label class="field">
  <span>{label}</span>
  <select bind:value {required}>
    <option value="">{none}</option>
    {#each shops as { id, name } (id)}<option value={id}>{name}</option>{/each}
  </select>
</label>
