<script lang="ts">
  import { api, ask } from '../api/client';
  import { t } from '../i18n';
  import Confirm from '../kit/Confirm.svelte';
  import { shop } from '../shell/shop.svelte';
  import { loadServer } from './server.svelte';

  let { url }: { url: string } = $props();

  async function leave() {
    await ask(api.DELETE('/desktop/server'));
    await loadServer();
    await shop.enter();
  }
</script>

<div class="row">
  <p class="grow">{t('computer-joined', { url })}</p>
  <Confirm label={t('computer-leave')} question={t('computer-leave-question')} onconfirm={leave} />
</div>
