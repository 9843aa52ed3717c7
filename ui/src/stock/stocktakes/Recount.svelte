<script lang="ts">
  import type { Schemas } from '../../api/client';
  import { t } from '../../i18n';
  import NumberPrompt from '../../kit/NumberPrompt.svelte';
  import { attempt } from '../../shell/toast.svelte';
  import { numberKindOf } from '../amounts';
  import { changeCount, removeCount } from './stocktake';

  interface Props {
    id: string;
    count: Schemas['Count'];
    onchange?: () => void;
    onclose: () => void;
  }
  let { id, count, onchange, onclose }: Props = $props();
  const { product } = $derived(count);

  async function remove() {
    await removeCount(id, product.id);
    onchange?.();
    onclose();
  }
</script>

<NumberPrompt
  title={product.name}
  label={t('stocktake-recount')}
  kind={numberKindOf(product)}
  present={count.counted}
  onenter={(counted) => changeCount(id, product.id, { counted }).then(onchange)}
  {onclose}
>
  <button type="button" class="button danger" onclick={() => attempt(remove)}>{t('stocktake-uncount')}</button>
</NumberPrompt>
