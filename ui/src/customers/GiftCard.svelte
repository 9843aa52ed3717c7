<script lang="ts">
  import { tick } from 'svelte';
  import { api, ask, Refusal } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import Keypad from '../kit/Keypad.svelte';
  import { mayManage } from '../staff/session';
  import { cardCodeIn } from './card-code';
  import ShownCard from './ShownCard.svelte';
  import UnspentCards from './UnspentCards.svelte';

  let { code, onclose }: { code?: string; onclose: () => void } = $props();
  let typed = $state('');
  let isListing = $state(false);
  let field = $state<HTMLInputElement>();
  let shown = $derived(code);

  async function lookUp() {
    const code = cardCodeIn(typed);
    if (!code) throw new Refusal(t('gift-bad-code'), 'unknown_gift_card');
    shown = (await ask(api.GET('/v1/gift-cards/{code}', { params: { path: { code } } }))).code;
  }

  function onscan(scanned: string) {
    typed = scanned;
    void tick().then(() => field?.form?.requestSubmit());
  }
</script>

{#if shown}
  <ShownCard code={shown} {onclose} />
{:else if isListing}
  <Dialog title={t('gift-unspent')} {onclose}>
    <UnspentCards onpick={(picked) => (shown = picked)} />
  </Dialog>
{:else}
  <Dialog title={t('gift-look-up')} {onclose} {onscan}>
    <Form submit={t('gift-find')} onsubmit={lookUp}>
      <Keypad>
        <label class="field">
          <span>{t('gift-scan-or-type')}</span>
          <input
            bind:this={field}
            bind:value={typed}
            required
            maxlength="40"
            inputmode="none"
            autocomplete="off"
            data-scans="enter"
          />
        </label>
      </Keypad>
    </Form>
    {#if mayManage()}<button class="button" onclick={() => (isListing = true)}>{t('gift-list')}</button>{/if}
  </Dialog>
{/if}
