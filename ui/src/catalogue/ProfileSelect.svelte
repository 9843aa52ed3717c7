<script lang="ts">
  import { t } from '../i18n';
  import { profileNamed } from './profiles';

  let {
    profiles,
    value = $bindable(),
    required = false,
  }: { profiles: string[]; value: string; required?: boolean } = $props();
  const known = $derived(profileNamed(profiles, value));
</script>

<label class="field">
  <span>{t('catalogue-edit-profile')}</span>
  <select bind:value={() => known ?? value, (chosen) => (value = chosen)} {required}>
    <option value="">{t('catalogue-no-profile')}</option>
    <!-- An imported product may name a profile that the shop has yet to set up. -->
    {#if value && !known}<option {value} disabled>{value}</option>{/if}
    {#each profiles as name, at (at)}<option value={name}>{name}</option>{/each}
  </select>
</label>
