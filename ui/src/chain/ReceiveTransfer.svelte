<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import { figure } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import NumberField from '../kit/NumberField.svelte';

  let { transfer, onclose }: { transfer: Schemas['Transfer']; onclose: () => void } = $props();
  let quantities = $state(untrack(() => transfer.lines.map(({ sent }) => sent)));

  const receive = () =>
    ask(api.POST('/v1/transfers/{id}/receive', { ...byId(transfer.id), body: { quantities } })).then(onclose);
</script>

<Dialog title={t('transfer-receive-title', { name: transfer.from.name })} {onclose}>
  <Form submit={t('transfer-receive')} done={t('transfer-taken-in')} onsubmit={receive}>
    <p class="muted">{t('transfer-receive-hint')}</p>
    {#each transfer.lines as { name, sent }, at (at)}
      <NumberField
        label={t('transfer-line-sent', { name, sent: figure(sent) })}
        kind="quantity"
        bounds={{ least: 0, usual: Number(sent) }}
        required
        bind:value={quantities[at]}
      />
    {/each}
  </Form>
</Dialog>
