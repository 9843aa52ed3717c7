<script lang="ts">
  import type { Snippet } from 'svelte';
  import { refusal } from '../api/client';

  let { onsubmit, children }: { onsubmit: () => unknown; children: Snippet } = $props();
  let busy = $state(false);
  let error = $state('');

  async function run(event: SubmitEvent) {
    event.preventDefault();
    if (busy) return;
    [busy, error] = [true, ''];
    try {
      await onsubmit();
    } catch (thrown) {
      error = refusal(thrown).message;
    }
    busy = false;
  }
</script>

<!-- Its button is in the wizard's footer, and finds it by this id. -->
<form id="step" class="stack" onsubmit={run} aria-busy={busy}>
  {@render children()}
  {#if error}<p class="note bad" role="alert" {@attach (note) => note.scrollIntoView()}>{error}</p>{/if}
</form>
