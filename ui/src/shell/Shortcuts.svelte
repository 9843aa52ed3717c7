<script lang="ts">
  import { host } from '../api/host';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Declaration from '../regime/Declaration.svelte';

  import { lock } from '../staff/session';
  import { go, help, SCREENS } from './route.svelte';
  import { shop } from './shop.svelte';

  const hasCustomers = $derived(shop.status?.uses.customers);
  const hasDebit = $derived(shop.status?.tender_kinds.some(({ kind }) => kind === 'debit'));
  const hasPix = $derived(shop.status?.ways_to_pay.dynamic_pix || shop.status?.ways_to_pay.static_pix);
  const shortcuts = $derived([
    ['3*', t('shortcut-times')],
    ['↑ ↓', t('shortcut-choose')],
    ['+ −', t('shortcut-step')],
    [t('common-delete-key'), t('shortcut-remove')],
    ['F2', t('shortcut-basket-discount')],
    ['F3', t('shortcut-line-discount')],
    ['F4', t('shortcut-quantity')],
    ['F6', t('shortcut-park')],
    ['F7', t('shortcut-parked')],
    ['F8', t('shortcut-card')],
    ...(hasDebit ? [['F6', t('shortcut-debit')]] : []),
    ...(hasPix ? [['F4', t('shortcut-pix')]] : []),
    ['F9', t('shortcut-pay')],
    ['F10', t('shortcut-more')],
    ['F11', t('shortcut-full-screen')],
    ['Alt 1–7', t('shortcut-screens')],
    ...(hasCustomers ? [['Alt C', t('nav-customers')]] : []),
    ['Alt S', t('nav-stock')],
    ['Alt L', t('shortcut-lock')],
    ['Esc', t('shortcut-close')],
    ['F1', t('shortcut-help')],
  ]);

  function onkeydown(event: KeyboardEvent) {
    if (document.querySelector('dialog[open]')) return;
    // AltGr types characters, and is reported as Ctrl and Alt on some systems.
    const code = event.altKey && !event.ctrlKey ? event.code : '';
    const screen = SCREENS.find((_, at) => code === `Digit${at + 1}`);
    if (screen) go(screen);
    else if (code === 'KeyC' && hasCustomers) go('customers');
    else if (code === 'KeyS') go('stock');
    else if (code === 'KeyL') lock();
    else if (event.key === 'F1') help.open = true;
    else if (event.key === 'F11' && host.isDesktop) void host.toggleFullScreen();
    else return;
    event.preventDefault();
  }
</script>

<svelte:window {onkeydown} />

{#if help.open}
  <Dialog title={t('shortcuts-title')} onclose={() => (help.open = false)} wide>
    <dl>
      {#each shortcuts as [keys, meaning] (meaning)}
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
