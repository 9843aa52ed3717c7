<script lang="ts">
  import { ArchiveRestore, FlaskConical, Network, Store } from '@lucide/svelte';
  import { api, ask } from '../api/client';
  import Join from '../desktop/Join.svelte';
  import Restore from '../desktop/Restore.svelte';
  import { language, t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Porch from '../shell/Porch.svelte';
  import { shop } from '../shell/shop.svelte';
  import { attempt } from '../shell/toast.svelte';
  import Begin from './Begin.svelte';
  import LanguagePicker from './LanguagePicker.svelte';

  const ways = [
    ['set_up', Store],
    ['demo', FlaskConical],
    ['join', Network],
    ['restore', ArchiveRestore],
  ] as const;
  type Way = (typeof ways)[number][0];

  let chosen = $state<Way>();
  const close = () => (chosen = undefined);

  async function choose(way: Way) {
    chosen = way;
    if (way !== 'demo') return;
    const body = { language: language.current };
    await attempt(() => ask(api.POST('/desktop/demo-shop', { body })).then(() => shop.refresh()));
    close();
  }
</script>

{#if chosen === 'set_up'}
  <Begin oncancel={close} />
{:else}
  <Porch wide>
    <h1>{t('entrance-welcome')}</h1>
    {#each ways as [way, Icon] (way)}
      <button class={{ first: way === 'set_up' }} disabled={chosen === 'demo'} onclick={() => choose(way)}>
        <Icon size={26} />
        <span><b>{t(`welcome-${way}`)}</b><br /><span class="muted small">{t(`welcome-${way}-hint`)}</span></span>
      </button>
    {/each}
    <LanguagePicker />
  </Porch>
{/if}

{#if chosen === 'join'}
  <Dialog title={t('welcome-join')} onclose={close}><Join isEmpty /></Dialog>
{:else if chosen === 'restore'}
  <Restore onclose={close} />
{/if}

<style>
  button {
    display: flex;
    gap: 16px;
    align-items: center;
    padding: 14px 18px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    text-align: left;
  }
  button :global(svg) {
    color: var(--accent-ink);
  }
  button:hover,
  .first {
    border-color: var(--accent-ink);
  }
  .first {
    background: var(--accent-soft);
  }
</style>
