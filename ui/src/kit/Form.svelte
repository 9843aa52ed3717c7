<script lang="ts">
  import { onDestroy, type Snippet } from 'svelte';
  import { refusal } from '../api/client';
  import { say } from '../shell/toast.svelte';
  import { unsavedForms } from './unsaved';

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
    if (busy || !form.reportValidity()) return false;
    [busy, error] = [true, ''];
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

  function run(event: SubmitEvent) {
    event.preventDefault();
    void save();
  }
</script>

<form class="stack" bind:this={form} oninput={() => unsaved?.add(save)} onsubmit={run} aria-busy={busy}>
  {@render children?.()}
  {#if error}<p class="note bad" role="alert" {@attach (note) => note.scrollIntoView({ block: 'nearest' })}>
      {error}
    </p>{/if}
  <div class="actions">
    {@render others?.()}
    <button class="button primary">{submit}</button>
  </div>
</form>
