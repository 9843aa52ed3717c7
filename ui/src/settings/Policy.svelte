<script lang="ts">
  import { api, ask, Refusal, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { dateTime, decimalMark, duration } from '../i18n/format';
  import Choice from '../kit/Choice.svelte';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import NumberInput from '../kit/NumberInput.svelte';
  import { shop } from '../shell/shop.svelte';
  import FallbackChoice from './FallbackChoice.svelte';

  /** Each number, and how many of its stored units make the unit that a manager types. */
  const limits = [
    ['queue_limit', 1],
    ['queue_max_age_s', 3_600],
  ] as const;
  const timing = [
    ['counter_wait_ms', 1_000],
    ['retry_first_ms', 1_000],
    ['retry_max_ms', 1_000],
    ['max_attempts', 1],
  ] as const;

  const atOnce = $derived(shop.status?.issues_at_once);
  // Where the paper is final at once, nobody waits and no record is given up.
  const questions = $derived(atOnce ? [] : (['on_offline', 'on_rejection'] as const));
  const inEffect = $derived(timing.filter(([name]) => !atOnce || name.startsWith('retry_')));

  let change = $state<Schemas['PolicyChange']>({});
  const typed = $state<Record<string, string>>({});
  const loaded = remote(() =>
    Promise.all([ask(api.GET('/v1/policy')), ask(api.GET('/v1/policy/choices')), ask(api.GET('/v1/staff'))]),
  );

  async function save() {
    const deadline = loaded.value?.[1].deadline_s;
    if (deadline && (change.queue_max_age_s ?? 0) > deadline)
      throw new Refusal(t.policy.deadline(duration(deadline)), 'invalid_policy');
    await ask(api.PATCH('/v1/policy', { body: change }));
    loaded.reload();
  }
</script>

{#snippet numbers(fields: typeof limits | typeof inEffect, policy: Schemas['Policy'])}
  <div class="fields">
    {#each fields as [name, scale] (name)}
      <label class="field">
        <span>{t.policy.numbers[name]}</span>
        {#if scale === 1}
          <input
            type="number"
            required
            min="0"
            value={policy[name]}
            oninput={(event) => (change[name] = event.currentTarget.valueAsNumber)}
          />
        {:else}
          <!-- A browser's own number field takes the browser's decimal mark, not the till's. -->
          <NumberInput
            required
            pattern="[0-9]*[.{decimalMark()}]?[0-9]+"
            bind:value={
              () => typed[name] ?? String(policy[name] / scale),
              (text = '') => ([typed[name], change[name]] = [text, Math.round(Number(text) * scale)])
            }
          />
        {/if}
      </label>
    {/each}
  </div>
{/snippet}

<Loaded from={loaded}>
  {#snippet children([policy, lawful, staff])}
    <Form submit={t.policy.save} done={t.policy.saved} onsubmit={save}>
      {#each questions as question (question)}
        <FallbackChoice
          {question}
          lawful={lawful[question]}
          bind:value={() => change[question] ?? policy[question], (chosen) => (change[question] = chosen)}
        />
      {/each}
      <div class="card stack">
        {#if lawful.on_queue_full.length > 1}<Choice
            legend={t.policy.questions.on_queue_full}
            options={lawful.on_queue_full}
            words={atOnce ? t.atOnce.onQueueFull : t.policy.on_queue_full}
            bind:value={() => change.on_queue_full ?? policy.on_queue_full, (chosen) => (change.on_queue_full = chosen)}
          />{/if}
        {#if (change.on_queue_full ?? policy.on_queue_full) === 'ask_manager' && staff.data.length === 0}
          <p class="note warn">{t.policy.noManager}</p>
        {/if}
        {@render numbers(limits, policy)}
        {#if lawful.deadline_s}<p class="muted small">{t.policy.deadline(duration(lawful.deadline_s))}</p>{/if}
      </div>
      <div class="card stack">
        <h2>{t.policy.timing}</h2>
        {@render numbers(inEffect, policy)}
      </div>
      {#snippet others()}
        <p class="muted small grow">
          {t.policy.version(policy.version, policy.changed_by, dateTime(policy.changed_at))}
        </p>
      {/snippet}
    </Form>
  {/snippet}
</Loaded>
