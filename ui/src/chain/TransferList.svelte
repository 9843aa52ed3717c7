<script lang="ts">
  import { ArrowLeftRight } from '@lucide/svelte';
  import type { Snippet } from 'svelte';
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { dateTime, figure } from '../i18n/format';
  import Empty from '../kit/Empty.svelte';

  type Transfer = Schemas['Transfer'];
  let { transfers, actions }: { transfers: Transfer[]; actions?: Snippet<[Transfer]> } = $props();

  const differs = ({ sent, received }: Transfer['lines'][number]) => Number(received ?? sent) !== Number(sent);

  function standingOf({ is_return, received_at, lines }: Transfer) {
    if (is_return) return ['plain', t('transfer-return')];
    if (!received_at) return ['warn', t('transfer-on-its-way')];
    return lines.some(differs) ? ['bad', t('transfer-differs')] : ['good', t('transfer-received')];
  }
</script>

<ul class="card flush divided">
  {#each transfers as transfer (transfer.id)}
    {const { from, to, sent_at, note, lines } = $derived(transfer)}
    {const [tone, words] = $derived(standingOf(transfer))}
    <li class="row">
      <div class="grow">
        <p>
          <b>
            {transfer.is_return
              ? t('transfer-returned-at', { from: from.name, to: to.name })
              : `${from.name} → ${to.name}`}
          </b>
          <span class="muted small">{[dateTime(sent_at), note].filter(Boolean).join(' · ')}</span>
        </p>
        <p class="muted">{lines.map(({ name, sent }) => `${figure(sent)} × ${name}`).join(', ')}</p>
        {#each lines.filter(differs) as { name, sent, received }, at (at)}
          <p class="small">
            {t('transfer-line-differs', { name, sent: figure(sent), received: figure(received ?? sent) })}
          </p>
        {/each}
      </div>
      <span class="badge {tone}">{words}</span>
      {@render actions?.(transfer)}
    </li>
  {:else}
    <li><Empty icon={ArrowLeftRight} title={t('transfer-none')} hint={t('transfer-none-hint')} /></li>
  {/each}
</ul>
