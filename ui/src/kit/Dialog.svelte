<script lang="ts">
  import { X } from '@lucide/svelte';
  import type { Snippet } from 'svelte';
  import { t } from '../i18n';
  import { stir } from '../input/gestures';
  import { onScan } from '../input/scanner';
  import { badScan } from '../input/sounds';

  interface Props {
    title: string;
    onclose: () => void;
    wide?: boolean;
    /** It cannot be closed for the moment. */
    locked?: boolean;
    /** Without this, a scan is refused. */
    onscan?: (code: string) => void;
    /** Stands beside the title. */
    aside?: Snippet;
    children: Snippet;
  }
  let { title, onclose, wide = false, locked = false, onscan, aside, children }: Props = $props();
  let wasScanned = $state(false);

  onScan((code) => {
    if (onscan) return onscan(code);
    wasScanned = true;
    badScan();
  });

  function open(dialog: HTMLDialogElement) {
    const opener = document.activeElement;
    dialog.showModal();
    stir();
    (
      dialog.querySelector<HTMLElement>('[data-first], input:not([type=radio], [data-aside]), input:checked') ??
      dialog.querySelector<HTMLElement>('.primary, li button')
    )?.focus();
    return () => {
      dialog.close();
      stir();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }

  function escape(event: Event) {
    event.preventDefault();
    if (!locked) onclose();
  }
</script>

<dialog
  {@attach open}
  class={{ wide }}
  aria-label={title}
  oncancel={escape}
  oninput={(event) => event.isTrusted && (wasScanned = false)}
  onkeydown={(event) => event.key === 'Escape' && escape(event)}
>
  <div class="stack">
    <div class="row">
      <h2 class="grow">{title}</h2>
      {@render aside?.()}
      <button class="button quiet icon" aria-label={t('common-close')} disabled={locked} onclick={onclose}>
        <X />
      </button>
    </div>
    {@render children()}
    {#if wasScanned}<p class="note warn" role="alert" {@attach (note) => note.scrollIntoView({ block: 'nearest' })}>
        {t('common-stray-scan')}
      </p>{/if}
  </div>
</dialog>

<style>
  dialog {
    --gap-above: clamp(8px, 12vh - 60px, 96px);
    width: 460px;
    /* From the top, so that nothing moves under a finger when it grows. */
    max-height: calc(100% - 2 * var(--gap-above));
    margin: var(--gap-above) auto auto;
    padding: 14px 22px 22px;
    border: 1px solid var(--line);
    border-radius: 18px;
    background: var(--surface);
    color: inherit;
    box-shadow: var(--shadow);
    scroll-padding-bottom: 72px;
  }
  /* A form taller than the window keeps its button in sight. */
  dialog :global(form > .actions) {
    position: sticky;
    bottom: -22px;
    margin: -8px 0 -12px;
    padding: 8px 0 12px;
    background: var(--surface);
  }
  .wide {
    width: 720px;
  }
  dialog::backdrop {
    background: rgb(15 15 28 / 0.55);
  }
</style>
