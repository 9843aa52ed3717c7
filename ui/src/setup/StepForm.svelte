<script lang="ts">
  import type { Snippet } from 'svelte';
  import { refusal } from '../api/client';
  import { objectionTo } from '../kit/validity';

  let { onsubmit, children }: { onsubmit: () => unknown; children: Snippet } = $props();
  let busy = $state(false);
  let error = $state('');
  let form: HTMLFormElement;

  async function run(event: SubmitEvent) {
    event.preventDefault();
    const objection = objectionTo(form);
    error = objection ?? '';
    if (busy || objection !== undefined) return;
    busy = true;
    try {
      await onsubmit();
    } catch (thrown) {
      error = refusal(thrown).message;
    }
    busy = false;
  }
</script>

<!-- Its button is in the wizard's footer, and finds it by this id. -->
<form id="step" novalidate bind:this={form} class="stack" onsubmit={run} aria-busy={busy}>
  {@render children()}
  {#if error}<p class="note bad" role="alert" {@attach (note) => note.scrollIntoView()}>{error}</p>{/if}
</form>
