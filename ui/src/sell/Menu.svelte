<script lang="ts">
  import { api, ask } from '../api/client';
  import { host } from '../api/host';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import { shop } from '../shell/shop.svelte';
  import type { Prompt } from './prompt';
  import { till } from './till.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const empty = $derived(!till.basket?.lines.length);

  const uses = $derived(shop.status?.uses);

  type Entry = [label: string, prompt: Prompt, isOff: boolean];
  const onlyIf = (isUsed: boolean | undefined, entry: Entry) => (isUsed ? [entry] : []);
  const prompts: Entry[] = $derived([
    [t('sell-open-item'), { kind: 'item' }, false],
    [t('sell-basket-discount'), { kind: 'discount' }, empty],
    [t('sell-change-price'), { kind: 'price', line: till.selected }, empty],
    [t('choose-edit'), { kind: 'lineExtras', line: till.selected }, empty],
    [t('sell-customer'), { kind: 'customer' }, false],
    ...onlyIf(uses?.goods_invoices, [t('company-title'), { kind: 'companyInvoice' }, false]),
    [t('sell-note'), { kind: 'note' }, false],
    [t('name-title'), { kind: 'name' }, false],
    [t('sell-clear'), { kind: 'clear' }, empty],
    ...onlyIf(Boolean(shop.chainName), [t('chain-stock-elsewhere'), { kind: 'elsewhere' }, false]),
    ...onlyIf(uses?.sells_gift_cards, [t('gift-sell'), { kind: 'sellGiftCard' }, false]),
    ...onlyIf(uses?.gift_cards, [t('gift-look-up'), { kind: 'giftCard' }, false]),
    ...onlyIf(uses?.returns_without_receipt, [t('takeback-title'), { kind: 'return' }, Boolean(till.basket?.exchange)]),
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
    {#each prompts as [label, prompt, isOff] (label)}
      <li><button class="button" disabled={isOff} onclick={() => till.open(prompt)}>{label}</button></li>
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
    padding: 0 8px;
    line-height: 1.2;
    white-space: normal;
  }
</style>
