<script lang="ts">
  import { t } from '../i18n';
  import { till } from './till.svelte';
</script>

<div class="note warn row" role="status">
  <p class="grow">{t('sell-missed', { items: till.missed.map(({ what }) => what).join(', ') })}</p>
  <button type="button" class="button" onclick={() => (till.missed = [])}>{t('common-ok')}</button>
</div>
