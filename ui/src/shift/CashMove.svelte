<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import NumberPrompt from '../kit/NumberPrompt.svelte';

  interface Props {
    direction: Schemas['Direction'];
    /** The drawer should hold no more than this. */
    within: number;
    openedAt?: string;
    onclose: () => void;
  }
  let { direction, within, openedAt, onclose }: Props = $props();
  let reason = $state('');
  const record = (amount: string) =>
    ask(api.POST('/v1/shift/cash', { body: { direction, amount, reason, opened_at: openedAt } }));
</script>

<NumberPrompt
  title={t(`shift-cash-${direction}`)}
  label={t('shift-amount')}
  kind="money"
  bounds={{ least: 0.01, ...(direction === 'out' && { usual: within }) }}
  onenter={record}
  {onclose}
>
  <label class="field"><span>{t('reverse-reason')}</span><input bind:value={reason} required maxlength="500" /></label>
</NumberPrompt>
