<script lang="ts">
  import type { Snippet } from 'svelte';
  import icon from '../../../icons/icon.svg';

  let { wide = false, children }: { wide?: boolean; children: Snippet } = $props();
</script>

<main>
  <div class={['card stack', { wide }]}>
    <img src={icon} alt="" width="72" height="72" />
    {@render children()}
  </div>
</main>

<style>
  main {
    display: grid;
    place-items: center;
    min-height: 100%;
  }
  .card {
    width: min(460px, 92vw);
    padding: 32px;
    box-shadow: var(--shadow);
  }
  .wide {
    width: min(620px, 92vw);
  }
</style>
