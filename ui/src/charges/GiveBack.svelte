<script lang="ts">
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { giveBack } from './charge';

  let { id, amount, onclose }: { id: string; amount: string; onclose: () => void } = $props();
</script>

<Dialog title={t('charge-give-back')} {onclose}>
  <Form submit={t('charge-give-back')} done={t('charge-giving-back')} onsubmit={() => giveBack(id).then(onclose)}>
    <p>{t('charge-give-back-question', { amount: money(amount) })}</p>
  </Form>
</Dialog>
