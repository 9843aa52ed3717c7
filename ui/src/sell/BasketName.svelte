<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { till } from './till.svelte';

  const TABLES = Array.from({ length: 24 }, (_, at) => at + 1);

  let { onclose }: { onclose: () => void } = $props();
  let name = $state(till.basket?.name ?? '');
  const mayPark = $derived(Boolean(till.basket?.lines.length));
  const parked = remote(() => ask(api.GET('/v1/parked-baskets')));
  const isTaken = $derived(name.trim() && parked.value?.data.some(({ basket }) => basket.name === name.trim()));

  async function save(parks: boolean) {
    await till.describe({ name: name.trim() });
    if (parks) await till.swap();
    onclose();
  }
</script>

<Dialog title={t('name-title')} {onclose}>
  <Form submit={mayPark ? t('sell-park') : t('common-save')} onsubmit={() => save(mayPark)}>
    <label class="field"><span>{t('common-name')}</span><input bind:value={name} maxlength="40" /></label>
    <div class="field" role="group" aria-label={t('name-tables')}>
      <span>{t('name-tables')}</span>
      <div class="tables">
        {#each TABLES as number (number)}
          {const table = $derived(t('name-table', { number }))}
          <button
            type="button"
            tabindex="-1"
            class={['button figure', { primary: name === table }]}
            aria-label={table}
            onclick={() => (name = table)}
          >
            {number}
          </button>
        {/each}
      </div>
    </div>
    {#if isTaken}<p class="note warn" role="status">{t('name-taken', { name })}</p>{/if}
    {#snippet others()}
      {#if mayPark}
        <button type="button" class="button" onclick={() => till.report(save(false)).then(onclose)}>
          {t('name-keep-open')}
        </button>
      {/if}
    {/snippet}
  </Form>
</Dialog>

<style>
  .tables {
    display: grid;
    grid-template-columns: repeat(6, 1fr);
    gap: 6px;
  }
  .tables button {
    height: 52px;
    padding: 0;
  }
</style>
