<script lang="ts">
  import type { Schemas } from '../api/client';

  let { picture, label, width }: { picture: Schemas['Bitmap']; label: string; width: string } = $props();
  const path = $derived(picture.runs.map(([x, y, length]) => `M${x} ${y}h${length}v1h-${length}z`).join(''));
</script>

<svg viewBox="0 0 {picture.width} {picture.height}" role="img" aria-label={label} style:width><path d={path} /></svg>

<style>
  svg {
    display: block;
    margin: 0 auto;
    background: #fff;
    fill: #111;
  }
</style>
