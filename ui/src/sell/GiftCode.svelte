<script lang="ts">
  import { Refusal } from '../api/client';
  import { cardCodeIn } from '../customers/card-code';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import Keypad from '../kit/Keypad.svelte';

  let { oncode, onclose }: { oncode: (code: string) => void; onclose: () => void } = $props();
  let typed = $state('');

  function enter() {
    const code = cardCodeIn(typed);
    return code ? Promise.resolve(oncode(code)) : Promise.reject(new Refusal(t('gift-bad-code'), 'unreadable'));
  }
</script>

<Dialog title={t('tender-gift_card')} {onclose}>
  <Form submit={t('pay-card-use')} onsubmit={enter}>
    <Keypad>
      <label class="field">
        <span>{t('gift-scan-or-type')}</span>
        <input bind:value={typed} data-scans="enter" inputmode="none" autocomplete="off" required />
      </label>
    </Keypad>
  </Form>
</Dialog>
