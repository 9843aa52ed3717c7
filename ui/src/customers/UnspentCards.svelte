<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { dateTime, money } from '../i18n/format';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import { masked } from './wording';

  let { onpick }: { onpick: (code: string) => void } = $props();
  let offset = $state(0);
  const cards = remote(() => ask(api.GET('/v1/gift-cards', { params: { query: { offset } } })));
</script>

<Loaded from={cards}>
  {#snippet children(list)}
    <ul class="card flush divided" aria-label={t('gift-unspent')}>
      {#each list.data as { id, code, balance, sold_at, is_voucher } (id)}
        <li class="row">
          <div class="grow">
            <b>{t(is_voucher ? 'gift-voucher' : 'gift-title')} · {money(balance)}</b>
            <p class="muted small">{dateTime(sold_at)}</p>
          </div>
          <button class="button figure" onclick={() => onpick(code)}>{masked(code)}</button>
        </li>
      {:else}
        <li class="muted">{t('gift-none-unspent')}</li>
      {/each}
    </ul>
    <Pager {list} bind:offset />
  {/snippet}
</Loaded>
