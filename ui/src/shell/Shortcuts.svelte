<script lang="ts">
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Declaration from '../regime/Declaration.svelte';
  import { scanReader } from '../sell/scanner';
  import { till } from '../sell/till.svelte';
  import { lock } from '../staff/session';
  import { go, help, route, SCREENS } from './route.svelte';

  const readScan = scanReader();

  function onkeydown(event: KeyboardEvent) {
    // Sell reads its own scans.
    const scanned = route.screen === 'sell' ? undefined : readScan(event);
    if (document.querySelector('dialog[open]')) {
      // A stray scan must not submit its digits as a cash count.
      if (scanned) event.preventDefault();
      return;
    }
    // AltGr types characters, and is reported as Ctrl and Alt on some systems.
    const code = event.altKey && !event.ctrlKey ? event.code : '';
    const screen = SCREENS.find((_, at) => code === `Digit${at + 1}`);
    const barcode =
      event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement ? undefined : scanned;
    if (barcode) {
      go('sell');
      till.report(till.add({ barcode }));
    } else if (screen) go(screen);
    else if (code === 'KeyL') lock();
    else if (event.key === 'F1') help.open = true;
    else return;
    event.preventDefault();
  }
</script>

<svelte:window {onkeydown} />

{#if help.open}
  <Dialog title={t.shortcuts.title} onclose={() => (help.open = false)} wide>
    <dl>
      {#each t.shortcuts.list as [keys, meaning] (keys)}
        <dt><kbd>{keys}</kbd></dt>
        <dd>{meaning}</dd>
      {/each}
    </dl>
    <Declaration />
  </Dialog>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr auto 1fr;
    gap: 12px;
  }
  kbd {
    font-size: 13px;
    white-space: nowrap;
  }
</style>
