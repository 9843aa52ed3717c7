<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';

  /** An id, or empty for none. */
  let { value = $bindable() }: { value: string } = $props();
  const suppliers = remote(() => ask(api.GET('/v1/suppliers')));
  const offered = $derived(suppliers.value?.data.filter(({ id, archived }) => !archived || id === value));
</script>

<label class="field">
  <span>{t('supplier')}</span>
  {#if offered}
    <select bind:value>
      <option value="">{t('supplier-none')}</option>
      {#each offered as { id, name } (id)}<option value={id}>{name}</option>{/each}
    </select>
  {:else}
    <select disabled></select>
  {/if}
</label>
