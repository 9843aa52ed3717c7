<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId } from '../api/client';
  import { t } from '../i18n';
  import Extras from './Extras.svelte';
  import { till } from './till.svelte';

  let { at, onclose }: { at: number; onclose: () => void } = $props();
  const place = untrack(() => at);
  const line = till.basket?.lines[place];

  const findProduct = async () =>
    line?.product_id ? ask(api.GET('/v1/products/{id}', byId(line.product_id))) : undefined;

  async function change({ extras, note }: { extras?: { set_id: string; name: string }[]; note?: string }) {
    if (extras) await till.change(place, { extras });
    if (note !== undefined) await till.change(place, { note });
  }
</script>

<Extras title={line?.description} submit={t('common-save')} {findProduct} present={line} onchoose={change} {onclose} />
