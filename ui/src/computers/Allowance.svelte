<script lang="ts">
  import { api, ask } from '../api/client';
  import { t } from '../i18n';
  import Choice from '../kit/Choice.svelte';
  import Form from '../kit/Form.svelte';
  import NumberField from '../kit/NumberField.svelte';

  /** `risk` says what allowing may cost, where the page lists no overdrafts. */
  let { stored, risk }: { stored: string; risk?: string } = $props();
  // What is typed stays until the stored amount itself changes.
  const allowed = $derived(Number(stored) > 0 ? stored : '');
  let amount = $derived(allowed);
  let rule = $derived<'refuse' | 'allow'>(allowed ? 'allow' : 'refuse');

  const save = () => ask(api.PUT('/v1/computers/allowance', { body: { amount: rule === 'allow' ? amount : '0' } }));
</script>

<div class="card">
  <Form submit={t('common-save')} done={t('common-saved')} onsubmit={save}>
    <Choice
      legend={t('allowance-legend')}
      options={['refuse', 'allow']}
      label={(option) => t(`allowance-${option}`)}
      hint={(option) => (option === 'allow' && risk) || t(`allowance-${option}-hint`)}
      bind:value={rule}
    />
    {#if rule === 'allow'}<NumberField label={t('allowance-amount')} kind="money" required bind:value={amount} />{/if}
  </Form>
</div>
