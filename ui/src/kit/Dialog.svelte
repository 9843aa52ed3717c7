<script lang="ts">
  import { X } from '@lucide/svelte';
  import type { Snippet } from 'svelte';
  import { t } from '../i18n';

  interface Props {
    title: string;
    onclose: () => void;
    wide?: boolean;
    /** It cannot be closed for the moment. */
    locked?: boolean;
    children: Snippet;
  }
  let { title, onclose, wide = false, locked = false, children }: Props = $props();

  function open(dialog: HTMLDialogElement) {
    const opener = document.activeElement;
    dialog.showModal();
    (
      dialog.querySelector<HTMLElement>('input:not([type=radio]), input:checked') ??
      dialog.querySelector<HTMLElement>('.primary, li button')
    )?.focus();
    return () => {
      dialog.close();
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
  onkeydown={(event) => event.key === 'Escape' && escape(event)}
>
  <div class="stack">
    <div class="row">
      <h2 class="grow">{title}</h2>
      <button class="button quiet icon" aria-label={t.common.close} disabled={locked} onclick={onclose}><X /></button>
    </div>
    {@render children()}
  </div>
</dialog>

<style>
  dialog {
    width: 460px;
    margin: auto;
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
