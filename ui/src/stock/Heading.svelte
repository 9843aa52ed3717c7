<script lang="ts">
  import { ArrowLeft } from '@lucide/svelte';
  import type { Snippet } from 'svelte';
  import { t } from '../i18n';

  interface Props {
    list: 'deliveries' | 'stocktakes';
    title: string;
    detail: string;
    /** Its buttons. */
    children?: Snippet;
  }
  let { list, title, detail, children }: Props = $props();
</script>

<div class="row wrap">
  <div class="row grow">
    <a class="button icon" href="#/stock/{list}" aria-label={t(`room-back-${list}`)}><ArrowLeft size={20} /></a>
    <div>
      <h1>{title}</h1>
      <p class="muted small">{detail}</p>
    </div>
  </div>
  {@render children?.()}
</div>

<style>
  .grow {
    gap: 12px;
    min-width: 240px;
  }
  h1 {
    line-height: 1.2;
  }
</style>
