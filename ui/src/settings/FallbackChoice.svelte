<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import Choice from '../kit/Choice.svelte';

  interface Props {
    question: 'on_offline' | 'on_rejection';
    lawful: Schemas['Fallback'][];
    value: Schemas['Fallback'] | undefined;
  }
  let { question, lawful, value = $bindable() }: Props = $props();
  const only = $derived(lawful.length === 1 ? lawful[0] : undefined);
</script>

<div class="card">
  {#if only}
    <h3>{t(`policy-question-${question}`)}: {t(`policy-answer-${question}-${only}`)}</h3>
    <p class="muted">{t(`policy-answer-${question}-${only}-hint`)} {t('setup-only-choice')}</p>
  {:else}
    <Choice
      legend={t(`policy-question-${question}`)}
      options={lawful}
      label={(fallback) => t(`policy-answer-${question}-${fallback}`)}
      hint={(fallback) => t(`policy-answer-${question}-${fallback}-hint`)}
      bind:value
    />
  {/if}
</div>
