<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';

  let { details = $bindable() }: { details: Schemas['Issuer'] } = $props();
</script>

<div class="fields">
  <label class="field"><span>{t('shop-name')}</span><input bind:value={details.name} required /></label>
  <label class="field"><span>{t('shop-tax-id')}</span><input bind:value={details.tax_id} /></label>
</div>
<label class="field"><span>{t('shop-address')}</span><textarea rows="2" bind:value={details.address}></textarea></label>
