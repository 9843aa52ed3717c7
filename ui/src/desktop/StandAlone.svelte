<script lang="ts">
  import { api, ask, refusal } from '../api/client';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import { shop } from '../shell/shop.svelte';
  import { loadServer } from './server.svelte';
  import StartAfresh from './StartAfresh.svelte';

  let isCopying = $state(false);
  let holdsShop = $state(false);

  async function stand() {
    isCopying = true;
    try {
      await ask(api.POST('/desktop/stand-alone'));
    } catch (thrown) {
      holdsShop = refusal(thrown).code === 'folder_not_empty';
      throw thrown;
    } finally {
      isCopying = false;
    }
    await loadServer();
    await shop.enter();
  }
</script>

<Form submit={t('standing-confirm')} onsubmit={stand}>
  <h2>{t('standing-title')}</h2>
  <p>{t('joining-standing-hint')}</p>
  <p class="muted">{t('standing-hint')}</p>
  {#if isCopying}<p class="note plain" role="status">{t('joining-copying')}</p>{/if}
</Form>
{#if holdsShop}<StartAfresh />{/if}
