<script lang="ts">
  import { api, ask } from '../api/client';
  import { host } from '../api/host';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import { till, type Prompt } from './till.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const empty = $derived(!till.basket?.lines.length);

  const prompts: [string, Prompt, needsLines: boolean][] = $derived([
    [t.sell.openItem, { kind: 'item' }, false],
    [t.sell.basketDiscount, { kind: 'discount' }, true],
    [t.sell.changePrice, { kind: 'price', line: till.selected }, true],
    [t.sell.customer, { kind: 'customer' }, false],
    [t.sell.note, { kind: 'note' }, false],
    [t.sell.clear, { kind: 'clear' }, true],
  ]);
  const actions: [string, () => Promise<unknown>][] = $derived([
    [t.sell.noSale, () => ask(api.POST('/v1/no-sale'))],
    [t.sell.display, () => host.openDisplay()],
    [t.sell.fullScreen, () => host.toggleFullScreen()],
  ]);

  function run(action: () => Promise<unknown>) {
    onclose();
    till.report(action());
  }
</script>

<Dialog title={t.sell.menu} {onclose}>
  <ul>
    {#each prompts as [label, prompt, needsLines] (label)}
      <li><button class="button" disabled={needsLines && empty} onclick={() => till.open(prompt)}>{label}</button></li>
    {/each}
    {#each actions as [label, action] (label)}
      <li><button class="button" onclick={() => run(action)}>{label}</button></li>
    {/each}
  </ul>
</Dialog>

<style>
  ul {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
  }
  button {
    width: 100%;
    height: 60px;
  }
</style>
