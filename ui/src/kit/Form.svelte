<script lang="ts">
  import type { Snippet } from 'svelte';
  import { refusal } from '../api/client';
  import { say } from '../shell/toast.svelte';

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

  async function run(event: SubmitEvent) {
    event.preventDefault();
    if (busy) return;
    [busy, error] = [true, ''];
    const success = done;
    try {
      await onsubmit();
      if (success) say(success);
    } catch (thrown) {
      error = refusal(thrown).message;
    }
    busy = false;
  }
</script>

<form class="stack" onsubmit={run} aria-busy={busy}>
  {@render children?.()}
  {#if error}<p class="note bad" role="alert">{error}</p>{/if}
  <div class="actions">
    {@render others?.()}
    <button class="button primary">{submit}</button>
  </div>
</form>
