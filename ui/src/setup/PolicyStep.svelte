<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Loaded from '../kit/Loaded.svelte';
  import FallbackChoice from '../settings/FallbackChoice.svelte';
  import { shop } from '../shell/shop.svelte';
  import StepForm from './StepForm.svelte';

  type Policy = Schemas['FirstPolicy'];
  let { earlier, onchosen }: { earlier?: Policy; onchosen: (policy: Policy) => void } = $props();
  const chosen = $state<Partial<Policy>>(untrack(() => ({ ...earlier })));
  const choices = remote(() => ask(api.GET('/v1/policy/choices')));

  function decide(lawful: Schemas['LawfulChoices']) {
    // A question is unanswered here only if it was not asked.
    const offline = chosen.on_offline ?? lawful.on_offline[0];
    const rejection = chosen.on_rejection ?? lawful.on_rejection[0];
    if (offline && rejection) onchosen({ on_offline: offline, on_rejection: rejection });
  }
</script>

<Loaded from={choices}>
  {#snippet children(lawful)}
    <StepForm onsubmit={() => decide(lawful)}>
      {#if shop.status?.issues_at_once}
        <p class="card">{t('at-once-policy')}</p>
      {:else}
        {#each ['on_offline', 'on_rejection'] as const as question (question)}
          <FallbackChoice {question} lawful={lawful[question]} bind:value={chosen[question]} />
        {/each}
      {/if}
    </StepForm>
  {/snippet}
</Loaded>
