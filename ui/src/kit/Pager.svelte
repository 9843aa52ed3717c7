<script lang="ts">
  import { t } from '../i18n';

  interface Props {
    list: { total: number; limit: number };
    offset: number;
    /** Its total only tells whether there is another page. */
    isOpenEnded?: boolean;
  }
  let { list, offset = $bindable(), isOpenEnded = false }: Props = $props();

  const shown = $derived({ first: Math.min(offset + 1, list.total), last: Math.min(offset + list.limit, list.total) });

  // The last page can empty while it is being looked at.
  $effect(() => {
    if (offset > 0 && offset >= list.total) offset = Math.max(0, Math.ceil(list.total / list.limit) - 1) * list.limit;
  });
</script>

{#if offset > 0 || list.total > list.limit}
  <div class="row">
    <p class="grow muted figure">
      {isOpenEnded && shown.last < list.total
        ? t('common-range-open', shown)
        : t('common-range', { ...shown, total: list.total })}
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
