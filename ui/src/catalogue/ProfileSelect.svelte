<script lang="ts">
  import { t } from '../i18n';

  let {
    profiles,
    value = $bindable(),
    required = false,
  }: { profiles: string[]; value: string; required?: boolean } = $props();
</script>

<label class="field">
  <span>{t.catalogue.edit.profile}</span>
  <select bind:value {required}>
    <option value="">{t.catalogue.noProfile}</option>
    <!-- An imported product may name a profile that the shop has yet to set up. -->
    {#if value && !profiles.includes(value)}<option {value} disabled>{value}</option>{/if}
    {#each profiles as name, at (at)}<option value={name}>{name}</option>{/each}
  </select>
</label>
