<script lang="ts">
  import { api, ask } from '../api/client';
  import { onCatalogueChange, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { decimal, money } from '../i18n/format';
  import { onScan } from '../input/scanner';
  import Loaded from '../kit/Loaded.svelte';
  import { inWords } from './scale-layouts';

  const LABEL_DIGITS = 13;

  /** As they are being edited, saved or not. */
  let { layouts }: { layouts: string[] } = $props();
  let typed = $state('');
  onScan((scanned) => (typed = scanned));

  const code = $derived(typed.replace(/\s/g, ''));
  const isWhole = $derived(code.length >= LABEL_DIGITS);
  const preview = remote(async () => {
    const body = { layouts: layouts.filter(inWords), code };
    return isWhole ? ask(api.POST('/v1/scale-labels/preview', { body })) : null;
  }, onCatalogueChange);
</script>

<section class="card stack" aria-label={t('scales-try')}>
  <label class="field">
    <span>{t('scales-try')}</span>
    <input
      class="figure"
      data-scans
      inputmode="numeric"
      autocomplete="off"
      maxlength="32"
      placeholder={t('scales-try-hint')}
      bind:value={typed}
    />
  </label>
  <div class="stack" role="status">
    {#if isWhole}
      <Loaded from={preview}>
        {#snippet children(read)}
          {#if read && !preview.error}
            {#if read.product && read.quantity && read.total}
              <p class="note good">
                {t('scales-sells', {
                  product: read.product,
                  quantity: decimal(read.quantity),
                  total: money(read.total),
                })}
              </p>
            {:else}
              <p class="note warn">{read.problem ?? t('scales-no-match')}</p>
            {/if}
            {#if read.layout}
              <p class="muted small">
                {t('scales-read', {
                  layout: read.layout,
                  item: read.item ?? '',
                  value: read.weight ? `${decimal(read.weight)} kg` : read.price ? money(read.price) : '',
                })}
              </p>
            {/if}
          {/if}
        {/snippet}
      </Loaded>
    {:else}
      <p class="muted small">{code ? t('scales-digits', { typed: code.length }) : t('scales-try-help')}</p>
    {/if}
  </div>
</section>

<style>
  .stack {
    gap: 8px;
  }
</style>
