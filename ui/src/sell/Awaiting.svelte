<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Schemas } from '../api/client';
  import { money } from '../i18n/format';
  import PixCode from './PixCode.svelte';

  interface Props {
    means: string;
    amount: string;
    code?: Schemas['PixCode'] | null;
    children: Snippet;
  }
  /** What Pay shows while the customer pays. */
  let { means, amount, code, children }: Props = $props();
</script>

<div class="awaiting">
  <!-- The focus starts here and not on a button, so that no impatient Enter cancels or confirms. -->
  <div class="stack grow" tabindex="-1" {@attach (panel) => panel.focus()}>
    <div>
      <p class="muted">{means}</p>
      <p class="due figure">{money(amount)}</p>
    </div>
    {@render children()}
  </div>
  {#if code}<PixCode {code} />{/if}
</div>

<style>
  .awaiting {
    display: flex;
    flex-wrap: wrap;
    gap: 20px;
    justify-content: center;
    min-height: 300px;
  }
  .grow {
    flex-basis: 280px;
    outline: none;
  }
  .due {
    font-size: 48px;
    font-weight: 700;
    letter-spacing: -0.03em;
    line-height: 1.15;
  }
</style>
