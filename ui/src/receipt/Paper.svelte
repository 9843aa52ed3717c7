<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import Picture from './Picture.svelte';

  let { preview }: { preview: Schemas['Preview'] } = $props();
  const DOTS_PER_COLUMN = 12;
  const DOTS_PER_MM = 8;
</script>

<div class="paper" style:width="{preview.columns}ch" style:font-size="{Math.min(14, 530 / preview.columns)}px">
  {#each preview.rows as row, at (at)}
    {#if row.kind === 'line'}
      <p class={{ bold: row.bold, tall: row.tall, inverse: row.inverse }}>{row.text || ' '}</p>
    {:else if row.kind === 'qr'}
      <Picture
        picture={row.modules}
        label={t('receipt-qr')}
        width="{Math.min(
          preview.columns,
          (row.side_mm ? row.side_mm * DOTS_PER_MM : row.modules.width * 6) / DOTS_PER_COLUMN,
        )}ch"
      />
    {:else}
      <Picture picture={row.dots} label={t('receipt-logo')} width="{row.dots.width / DOTS_PER_COLUMN}ch" />
    {/if}
  {/each}
</div>

<style>
  .paper {
    box-sizing: content-box;
    margin: 0 auto;
    padding: 16px 14px 20px;
    background: #fff;
    color: #111;
    font-family: var(--mono);
    line-height: 1.4;
    box-shadow: 0 1px 4px rgb(0 0 0 / 0.18);
    text-rendering: geometricPrecision;
  }
  p {
    white-space: pre;
  }
  .bold {
    font-weight: 700;
  }
  .tall {
    margin: 0.55em 0;
    transform: scaleY(1.7);
  }
  .inverse {
    margin-bottom: 1px;
    background: #111;
    color: #fff;
  }
</style>
