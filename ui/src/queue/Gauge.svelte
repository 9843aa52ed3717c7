<script lang="ts">
  let { label, value, limit, share }: { label: string; value: string; limit: string; share?: number } = $props();
</script>

<div class="card">
  <p class="muted small">{label}</p>
  <p class="value figure">{value}</p>
  <p class="muted small">{limit}</p>
  {#if share !== undefined}
    <div class={['track', share >= 1 ? 'bad' : share >= 0.8 && 'warn']}>
      <div style:width="{Math.min(100, share * 100)}%"></div>
    </div>
  {/if}
</div>

<style>
  .value {
    font-size: 28px;
    font-weight: 700;
    letter-spacing: -0.02em;
  }
  .track {
    margin-top: 8px;
    border-radius: 3px;
    background: var(--sunken);
  }
  .track div {
    height: 6px;
    border-radius: 3px;
    background: var(--tone, var(--accent));
  }
</style>
