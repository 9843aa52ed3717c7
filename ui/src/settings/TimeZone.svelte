<script lang="ts">
  import { t } from '../i18n';

  let { value = $bindable() }: { value: string } = $props();
</script>

<label class="field"><span>{t('shop-time-zone')}</span><input bind:value list="zones" required /></label>
<datalist id="zones">
  {#each Intl.supportedValuesOf('timeZone') as zone (zone)}<option value={zone}></option>{/each}
</datalist>
