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
    {const [name, consequence] = $derived(t.policy[question][only])}
    <h3>{t.policy.questions[question]}: {name}</h3>
    <p class="muted">{consequence} {t.setup.onlyChoice}</p>
  {:else}
    <Choice legend={t.policy.questions[question]} options={lawful} words={t.policy[question]} bind:value />
  {/if}
</div>
