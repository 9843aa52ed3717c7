<script lang="ts">
  import type { Schemas } from '../api/client';

  let { notices }: { notices: Schemas['Notice'][] } = $props();
</script>

<ul>
  {#each notices as { blocks, message }, at (at)}<li class="note {blocks ? 'bad' : 'warn'}">{message}</li>{/each}
</ul>

<style>
  ul {
    display: grid;
    gap: 6px;
  }
</style>
