<script lang="ts">
  import { api, ask } from '../api/client';
  import { t } from '../i18n';
  import Confirm from '../kit/Confirm.svelte';

  let isAskedFor = $state(false);

  const setAside = () => ask(api.POST('/desktop/set-aside')).then(() => (isAskedFor = true));
</script>

{#if isAskedFor}
  <p class="note good" role="status">{t('afresh-restart')}</p>
{:else}
  <div class="row">
    <p class="grow muted">{t('afresh-hint')}</p>
    <Confirm label={t('afresh-title')} question={t('afresh-question')} onconfirm={setAside} />
  </div>
{/if}
