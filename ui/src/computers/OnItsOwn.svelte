<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';

  let { standing, onclose }: { standing: Schemas['Standing']; onclose: () => void } = $props();
  const computer = $derived(standing.home_name);
</script>

<Dialog title={t('alone-title')} {onclose}>
  <p>{t('alone-goes-on', { computer })}</p>
  <div>
    <b>{t('alone-waits')}</b>
    <ul>
      <li>{t('alone-waits-balances')}</li>
      <li>{t('alone-waits-refunds')}</li>
      <li>{t('alone-waits-edits')}</li>
    </ul>
  </div>
  {#if standing.has_allowance}<p class="muted">{t('alone-allowance')}</p>{/if}
  <div class="actions">
    <a class="button" href="#/settings/computers" onclick={onclose}>{t('settings-tab-computers')}</a>
    <button class="button primary" onclick={onclose}>{t('common-ok')}</button>
  </div>
</Dialog>

<style>
  ul {
    margin-top: 4px;
    padding-left: 20px;
    list-style: disc;
  }
</style>
