<script lang="ts">
  import { t } from '../i18n';
  import { shop } from '../shell/shop.svelte';
  import RuleSwitch from './RuleSwitch.svelte';
</script>

<div class="card stack">
  <h2>{t('settings-customers-title')}</h2>
  <p class="muted">{t('settings-customers-hint')}</p>
  <div class="actions">
    <a class="button" href="#/customers">
      {shop.status?.uses.customers ? t('settings-customers-open') : t('settings-customers-first')}
    </a>
  </div>
</div>
<div class="card"><RuleSwitch rule="sells_gift_cards" /></div>
