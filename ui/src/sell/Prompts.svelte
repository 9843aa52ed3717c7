<script lang="ts">
  import { t } from '../i18n';
  import Blocked from './Blocked.svelte';
  import NumberPrompt from './NumberPrompt.svelte';
  import Pay from './Pay.svelte';
  import { till } from './till.svelte';

  const onclose = () => (till.prompt = undefined);
</script>

{#each till.prompt ? [till.prompt] : [] as prompt (prompt)}
  {#if prompt.kind === 'weight'}
    <NumberPrompt
      title={prompt.name ?? t.sell.weight}
      label={t.sell.kilos}
      onenter={(quantity) => till.add({ ...prompt.item, quantity })}
      {onclose}
    />
  {:else if prompt.kind === 'quantity'}
    {const line = $derived(till.basket?.lines[prompt.line])}
    <NumberPrompt
      title={line?.description ?? t.sell.quantity}
      label={line?.by_weight ? t.sell.kilos : t.sell.quantity}
      placeholder={line?.quantity}
      onenter={(quantity) => till.change(prompt.line, { quantity })}
      {onclose}
    />
  {:else if prompt.kind === 'pay'}
    <Pay basket={prompt.basket} {onclose} />
  {:else}
    <Blocked why={prompt.why} payments={prompt.payments} {onclose} />
  {/if}
{/each}
