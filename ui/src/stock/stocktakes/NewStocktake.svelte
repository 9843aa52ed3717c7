<script lang="ts">
  import { api, ask } from '../../api/client';
  import { once, remote } from '../../api/remote.svelte';
  import { t } from '../../i18n';
  import Dialog from '../../kit/Dialog.svelte';
  import Form from '../../kit/Form.svelte';
  import { go } from '../../shell/route.svelte';

  let { onclose }: { onclose: () => void } = $props();
  let name = $state('');
  let category = $state<string | null>(null);
  const categories = remote(() => ask(api.GET('/v1/categories')), once);

  async function start() {
    const { id } = await ask(api.POST('/v1/stocktakes', { body: { name, category } }));
    go(`stock/stocktakes/${id}`);
  }
</script>

<Dialog title={t('stocktake-new')} {onclose}>
  <Form submit={t('stocktake-start')} onsubmit={start}>
    <label class="field">
      <span>{t('stocktake-scope')}</span>
      <select data-first bind:value={category}>
        <option value={null}>{t('stocktake-whole-shop')}</option>
        {#each categories.value?.data ?? [] as { name } (name)}
          <option value={name}>{name || t('catalogue-no-category')}</option>
        {/each}
      </select>
    </label>
    <label class="field"><span>{t('stocktake-name')}</span><input bind:value={name} maxlength="200" /></label>
  </Form>
</Dialog>
