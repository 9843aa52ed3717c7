<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import { shop } from '../shell/shop.svelte';

  const unsettled = remote(() => ask(api.GET('/v1/charges', { params: { query: { unsettled: true, limit: 100 } } })));
  const own = $derived(unsettled.value?.data.filter(({ till_id }) => till_id === shop.status?.till.id) ?? []);
</script>

{#if own.length > 0}
  <p class="note warn">
    {t('charge-unsettled-at-till', { amounts: own.map(({ amount }) => money(amount)).join(', ') })}
  </p>
{/if}
