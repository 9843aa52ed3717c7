<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import { download } from '../receipt/download';
  import { placeOf } from './notices';
  import { attempt } from './toast.svelte';

  let { notices }: { notices: Schemas['Notice'][] } = $props();
  let open = $state(false);
  const close = () => (open = false);
  const sorted = $derived(notices.toSorted((a, b) => Number(b.blocks) - Number(a.blocks)));
  const first = $derived(sorted[0]);

  const save = (words: string) =>
    download('restore.txt', () => Promise.resolve(new Blob([words], { type: 'text/plain' })));
  const dismiss = (code: string) =>
    attempt(() => ask(api.DELETE(code === 'restored' ? '/v1/restore-notice' : '/v1/clock-notice')).then(close));
</script>

<!-- One line however many there are, so that they never crowd the Sell screen. -->
{#if first}
  <button class="line {first.blocks ? 'bad' : 'warn'}" onclick={() => (open = true)}>
    <span class="grow">{first.message}</span>
    <b>{sorted.length > 1 ? t('notices-more', { count: sorted.length - 1 }) : t('shift-show')}</b>
  </button>
{/if}

{#if open}
  <Dialog title={t('notices-all')} onclose={close} wide>
    {#each sorted as notice, at (at)}
      {const { code, message, blocks } = $derived(notice)}
      <div class={['note row', blocks ? 'bad' : 'warn', { long: code === 'restored' }]}>
        <div class="grow stack">
          {#each message.split('\n') as line, place (place)}<p>{line}</p>{/each}
        </div>
        {#if code === 'restored'}<button class="button" onclick={() => save(message)}>{t('notices-save')}</button>{/if}
        {#if code === 'restored' || code === 'estimates_wrong'}
          <button class="button" onclick={() => dismiss(code)}>{t('notices-dismiss')}</button>
        {:else}
          <a class="button" href={placeOf(notice)} onclick={close}>{t('notices-open')}</a>
        {/if}
      </div>
    {/each}
  </Dialog>
{/if}

<style>
  .long {
    flex-wrap: wrap;
    justify-content: end;
  }
  .long .stack {
    flex-basis: 100%;
  }
  .line {
    display: flex;
    gap: 16px;
    align-items: center;
    width: 100%;
    height: var(--target);
    padding: 0 16px;
    border-bottom: 1px solid var(--line);
    background: var(--tone-soft);
    color: var(--tone);
    font-weight: 500;
    text-align: left;
    white-space: nowrap;
    outline-offset: -2px;
  }
  span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  b {
    flex: none;
    text-decoration: underline;
  }
</style>
