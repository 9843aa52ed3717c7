<script lang="ts">
  import { t } from '../i18n';

  let { list, offset = $bindable() }: { list: { total: number; limit: number }; offset: number } = $props();

  // The last page can empty while it is being looked at.
  $effect(() => {
    if (offset > 0 && offset >= list.total) offset = Math.max(0, Math.ceil(list.total / list.limit) - 1) * list.limit;
  });
</script>

{#if offset > 0 || list.total > list.limit}
  <div class="row">
    <p class="grow muted figure">
      {t('common-range', {
        first: Math.min(offset + 1, list.total),
        last: Math.min(offset + list.limit, list.total),
        total: list.total,
      })}
    </p>
    <button class="button" data-each-tap="pages" disabled={offset === 0} onclick={() => (offset -= list.limit)}>
      {t('common-previous')}
    </button>
    <button
      class="button"
      data-each-tap="pages"
      disabled={offset + list.limit >= list.total}
      onclick={() => (offset += list.limit)}
    >
      {t('common-next')}
    </button>
  </div>
{/if}
