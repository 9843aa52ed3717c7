<script lang="ts">
  import type { Component } from 'svelte';

  let { icon: Icon, title, hint }: { icon: Component<{ size: number }>; title: string; hint: string } = $props();
</script>

<div>
  <span><Icon size={28} /></span>
  <b>{title}</b>
  <p class="muted">{hint}</p>
</div>

<style>
  div {
    display: grid;
    gap: 4px;
    justify-items: center;
    margin: auto;
    padding: 40px 28px;
    text-align: center;
  }
  span {
    display: grid;
    place-items: center;
    width: 64px;
    height: 64px;
    margin-bottom: 8px;
    border-radius: 50%;
    background: var(--sunken);
    color: var(--muted);
  }
</style>
