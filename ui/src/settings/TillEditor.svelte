<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { shop } from '../shell/shop.svelte';

  let { till, onclose }: { till: Schemas['Till']; onclose: () => void } = $props();
  let name = $derived(till.name);
  let series = $derived(till.series_number);
  let nextNumber = $state<number | null>(null);

  function save() {
    const body = { name, series_number: series === till.series_number ? undefined : series, next_number: nextNumber };
    return ask(api.PATCH('/v1/tills/{id}', { ...byId(till.id), body })).then(onclose);
  }
</script>

<Dialog title={till.name} {onclose}>
  <Form submit={t.common.save} done={t.common.saved} onsubmit={save}>
    <label class="field"><span>{t.common.name}</span><input bind:value={name} required /></label>
    <label class="field">
      <span>{t.tills.seriesNumber}</span><input type="number" min="1" bind:value={series} required />
      <span class="muted small">{t.tills.seriesHint}</span>
    </label>
    {#if shop.status?.continues_series}
      <label class="field">
        <span>{t.regime.optional(t.tills.continueFrom)}</span><input type="number" min="1" bind:value={nextNumber} />
        <span class="muted small">{t.tills.continueHint}</span>
      </label>
    {/if}
  </Form>
</Dialog>
