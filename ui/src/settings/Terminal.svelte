<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Confirm from '../kit/Confirm.svelte';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { shop } from '../shell/shop.svelte';
  import { attempt } from '../shell/toast.svelte';

  let { hasSumUp }: { hasSumUp: boolean } = $props();
  let code = $state('');
  /** Asked for only on request, since SumUp may be slow or away. */
  let readers = $state.raw<Schemas['CardReader'][]>();

  const current = remote(() => ask(api.GET('/v1/terminal')));

  async function choose(body: Schemas['NewTerminal']) {
    await ask(api.PUT('/v1/terminal', { body }));
    [code, readers] = ['', undefined];
    await current.reload();
  }

  async function listReaders() {
    const at = { params: { path: { provider: 'sumup' } } };
    readers = (await ask(api.GET('/v1/payment-accounts/{provider}/readers', at))).data;
  }

  function describe(terminal?: Schemas['Terminal'] | null) {
    if (!terminal) return t('terminal-none');
    return terminal.kind === 'demo' ? t('terminal-is-practice') : t('terminal-is-reader', { name: terminal.name });
  }
</script>

<section class="card stack" aria-labelledby="terminal-title">
  <h2 id="terminal-title">{t('terminal-title', { till: shop.status?.till.name ?? '' })}</h2>
  <Loaded from={current}>
    {#snippet children({ terminal })}
      <div class="row wrap">
        <p class="grow" role="status">{describe(terminal)}</p>
        {#if shop.status?.environment === 'sandbox' && terminal?.kind !== 'demo'}
          <button class="button" onclick={() => attempt(() => choose({ kind: 'demo' }))}>
            {t('terminal-use-practice')}
          </button>
        {/if}
        {#if terminal}
          <Confirm
            label={t('terminal-remove')}
            question={t('terminal-remove-question')}
            onconfirm={() => ask(api.DELETE('/v1/terminal')).then(current.reload)}
          />
        {/if}
      </div>
    {/snippet}
  </Loaded>
  {#if hasSumUp}
    <Form
      submit={t('terminal-pair')}
      done={t('terminal-paired')}
      onsubmit={() => choose({ kind: 'sumup', pairing_code: code })}
    >
      <label class="field">
        <span>{t('terminal-code')}</span>
        <input bind:value={code} required maxlength="20" autocomplete="off" autocapitalize="characters" />
        <span class="muted small">{t('terminal-code-hint')}</span>
      </label>
      {#snippet others()}
        <button type="button" class="button" onclick={() => attempt(listReaders)}>{t('terminal-list')}</button>
      {/snippet}
    </Form>
    {#if readers}
      <ul class="card flush divided">
        {#each readers as { id, name, is_confirmed } (id)}
          <li class="row">
            <p class="grow">
              {name}
              {#if !is_confirmed}<span class="badge warn">{t('terminal-unconfirmed')}</span>{/if}
            </p>
            <button
              class="button"
              onclick={() => attempt(() => choose({ kind: 'sumup', reader_id: id }), t('common-saved'))}
            >
              {t('terminal-use')}
            </button>
          </li>
        {:else}
          <li class="muted">{t('terminal-no-readers')}</li>
        {/each}
      </ul>
    {/if}
  {:else}
    <p class="muted small">{t('terminal-needs-account')}</p>
  {/if}
</section>
