<script lang="ts">
  import { api, ask } from '../api/client';
  import { host } from '../api/host';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import { till, type Prompt } from './till.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const empty = $derived(!till.basket?.lines.length);

  const prompts: [string, Prompt, needsLines: boolean][] = $derived([
    [t('sell-open-item'), { kind: 'item' }, false],
    [t('sell-basket-discount'), { kind: 'discount' }, true],
    [t('sell-change-price'), { kind: 'price', line: till.selected }, true],
    [t('sell-customer'), { kind: 'customer' }, false],
    [t('sell-note'), { kind: 'note' }, false],
    [t('sell-clear'), { kind: 'clear' }, true],
  ]);
  const actions: [string, () => Promise<unknown>][] = $derived([
    [t('sell-no-sale'), () => ask(api.POST('/v1/no-sale'))],
    [t('sell-display'), () => host.openDisplay()],
    [t('sell-full-screen'), () => host.toggleFullScreen()],
  ]);

  function run(action: () => Promise<unknown>) {
    onclose();
    till.report(action());
  }
</script>

<Dialog title={t('sell-menu')} {onclose}>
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
