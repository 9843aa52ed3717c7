<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { clockTime, money } from '../i18n/format';
  import { arrowKeys } from '../input/arrows';
  import Dialog from '../kit/Dialog.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { shop } from '../shell/shop.svelte';
  import { till } from './till.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const parked = remote(() => ask(api.GET('/v1/parked-baskets')));

  function resume(id: string) {
    onclose();
    till.report(till.swap(id));
  }
</script>

<Dialog title={t('sell-parked')} {onclose}>
  <Loaded from={parked}>
    {#snippet children({ data })}
      <ul class="stack" {@attach arrowKeys}>
        {#each data as { basket, parked_at }, at (basket.id)}
          {const name = $derived(basket.name || basket.account?.name)}
          <li>
            <button
              class="button"
              onclick={() => resume(basket.id)}
              {@attach (button) => void (at === 0 && button.focus())}
            >
              <time class="muted">{clockTime(parked_at)}</time>
              <span class="grow">
                {#if name}<b class="name">{name}</b>{/if}
                <span class={{ 'muted small': name }}>
                  {#if basket.exchange}{t('swap-of', { number: basket.exchange.number })} ·{/if}
                  {basket.note || basket.lines.map((line) => line.description).join(', ')}
                </span>
              </span>
              <b class="figure">{money(basket.left_to_pay)}</b>
            </button>
          </li>
        {:else}
          <li class="muted">{t('sell-none-parked')}</li>
        {/each}
      </ul>
    {/snippet}
  </Loaded>
  {#if shop.status?.computer?.is_on_its_own}
    <p class="note warn">{t('alone-parked', { computer: shop.status.computer.home_name })}</p>
  {/if}
</Dialog>

<style>
  button {
    width: 100%;
    height: 56px;
  }
  span,
  .name {
    display: block;
    overflow: hidden;
    text-align: left;
    text-overflow: ellipsis;
  }
</style>
