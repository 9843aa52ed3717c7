<script lang="ts">
  import { onDestroy, type Snippet } from 'svelte';
  import { refusal } from '../api/client';
  import { lost } from '../api/once.svelte';
  import { t } from '../i18n';
  import { say, toast } from '../shell/toast.svelte';
  import { unsavedForms } from './unsaved';
  import { objectionTo } from './validity';

  interface Props {
    submit: string;
    onsubmit: () => Promise<unknown>;
    /** Said when it worked. */
    done?: string;
    children?: Snippet;
    /** More buttons, before the main one. */
    others?: Snippet;
  }
  let { submit, onsubmit, done, children, others }: Props = $props();
  let busy = $state(false);
  let error = $state('');

  let form: HTMLFormElement;
  const unsaved = unsavedForms();
  onDestroy(() => unsaved?.delete(save));

  async function save() {
    if (busy) return false;
    const objection = objectionTo(form);
    error = objection ?? '';
    if (objection !== undefined) return false;
    busy = true;
    const success = done;
    try {
      await onsubmit();
      unsaved?.delete(save);
      if (success) say(success);
    } catch (thrown) {
      error = refusal(thrown).message;
    }
    busy = false;
    return !error;
  }

  /** Whoever chooses what kind of thing to enter goes on to type it. */
  async function followChoice({ target }: Event) {
    if (!(target instanceof Element && target.closest('[aria-pressed]'))) return;
    await new Promise(requestAnimationFrame);
    form.querySelector('input')?.focus();
  }

  /** An earlier “Saved” must not seem to be about this. */
  function onedit() {
    unsaved?.add(save);
    toast.text = '';
  }

  function run(event: SubmitEvent) {
    event.preventDefault();
    void save();
  }
</script>

<form
  novalidate
  class="stack"
  bind:this={form}
  oninput={onedit}
  onsubmit={run}
  onclickcapture={followChoice}
  aria-busy={busy}
>
  {@render children?.()}
  {#if busy && lost.doubts > 0}<p class="note warn" role="alert">{t('lost-finding-out')}</p>{/if}
  {#if error}<p class="note bad" role="alert" {@attach (note) => note.scrollIntoView({ block: 'nearest' })}>
      {error}
    </p>{/if}
  <div class="actions">
    {@render others?.()}
    <button class="button primary">{submit}</button>
  </div>
</form>
