<script lang="ts">
  import { api, ask } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';

  let { onclose }: { onclose: () => void } = $props();
</script>

<Dialog title={t('retire-title')} {onclose}>
  <Form
    submit={t('retire-confirm')}
    done={t('retire-done')}
    onsubmit={() => ask(api.POST('/v1/predecessor/retire')).then(onclose)}
  >
    <p>{t('retire-question')}</p>
    <p class="note bad">{t('retire-warning')}</p>
  </Form>
</Dialog>
