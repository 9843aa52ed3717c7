<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { meansOf, type Charge } from './charge';

  let { charge, verdict }: { charge: Charge; verdict: Schemas['ChargeVerdict'] } = $props();
  let asking = $state(false);
  let reason = $state('');
  const close = () => (asking = false);

  const rule = () =>
    ask(api.POST('/v1/charges/{id}/rulings', { ...byId(charge.id), body: { verdict, reason } })).then(close);
</script>

<button type="button" class="button" onclick={() => (asking = true)}>{t(`charge-verdict-${verdict}`)}</button>

{#if asking}
  <Dialog title={t(`charge-verdict-${verdict}`)} onclose={close}>
    <Form submit={t('charge-verdict-record')} onsubmit={rule}>
      <p><b class="figure">{money(charge.amount)}</b> · {meansOf(charge)}</p>
      <p class="note warn">
        {t(`charge-verdict-${verdict}-hint`)}
      </p>
      <label class="field">
        <span>{t('reverse-reason')}</span><input bind:value={reason} required maxlength="500" />
      </label>
    </Form>
  </Dialog>
{/if}
