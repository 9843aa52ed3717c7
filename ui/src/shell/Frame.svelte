<script lang="ts">
  import type { Snippet } from 'svelte';

  let { rail, above, children }: { rail: Snippet; above: Snippet; children: Snippet } = $props();
</script>

<div class="frame">
  {@render rail()}
  <div class="work">
    {@render above()}
    <main>{@render children()}</main>
  </div>
</div>

<style>
  .frame {
    display: flex;
    height: 100%;
  }
  .work {
    display: flex;
    flex: 1;
    flex-direction: column;
  }
  main {
    flex: 1;
    min-height: 0;
  }
  @media (max-width: 700px) {
    .frame {
      flex-direction: column-reverse;
    }
    .work {
      min-height: 0;
    }
  }
</style>
