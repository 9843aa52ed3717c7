<script lang="ts">
  import { ArrowLeft, ArrowLeftToLine, ArrowRight, ArrowRightToLine } from '@lucide/svelte';
  import { t } from '../i18n';
  import { canMove, MOVES, type Move } from './order';

  const ICONS = { first: ArrowLeftToLine, earlier: ArrowLeft, later: ArrowRight, last: ArrowRightToLine };

  /** `at` is the place of what is chosen, or −1. */
  let { at, count, onmove }: { at: number; count: number; onmove: (move: Move) => void } = $props();
</script>

<!-- They stay where they are, so a finger can tap on, and are never disabled, so they keep the focus. -->
{#each MOVES as move (move)}
  {const Icon = ICONS[move]}
  <button
    type="button"
    class="button icon"
    data-each-tap="moves"
    aria-label={t(`order-${move}`)}
    title={t(`order-${move}`)}
    aria-disabled={!canMove(at, count, move)}
    onclick={() => canMove(at, count, move) && onmove(move)}
  >
    <Icon size={20} />
  </button>
{/each}

<style>
  [aria-disabled='true'] {
    cursor: default;
    opacity: 0.45;
  }
</style>
