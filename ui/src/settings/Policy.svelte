<script lang="ts">
  import { api, ask, Refusal, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { managedByOffice } from '../chain/managed';
  import { t } from '../i18n';
  import { dateTime, duration } from '../i18n/format';
  import Choice from '../kit/Choice.svelte';
  import { draft } from '../kit/draft.svelte';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import NumberField from '../kit/NumberField.svelte';
  import { shop } from '../shell/shop.svelte';
  import FallbackChoice from './FallbackChoice.svelte';

  /** `per` is how many of the stored unit make the one that a manager types. The bounds are in the typed unit. */
  const NUMBERS = {
    queue_limit: { kind: 'whole', per: 1, least: 1, most: 1_000_000 },
    queue_max_age_s: { kind: 'hours', per: 3_600, least: 0.01, most: 366 * 24 },
    counter_wait_ms: { kind: 'seconds', per: 1_000, least: 0, most: 60 },
    retry_first_ms: { kind: 'seconds', per: 1_000, least: 0.001, most: 86_400 },
    retry_max_ms: { kind: 'seconds', per: 1_000, least: 0.001, most: 86_400 },
    max_attempts: { kind: 'whole', per: 1, least: 1, most: 100_000 },
  } as const;
  type Name = keyof typeof NUMBERS;
  const NAMES = Object.keys(NUMBERS) as Name[];

  const atOnce = $derived(shop.status?.issues_at_once);
  // Where the paper is final at once, nobody waits and no record is given up.
  const questions = $derived(atOnce ? [] : (['on_offline', 'on_rejection'] as const));
  const limits = NAMES.filter((name) => name.startsWith('queue_'));
  const timing = $derived(NAMES.filter((name) => (atOnce ? name.startsWith('retry_') : !limits.includes(name))));

  const loaded = remote(() =>
    Promise.all([ask(api.GET('/v1/policy')), ask(api.GET('/v1/policy/choices')), ask(api.GET('/v1/staff'))]),
  );

  function asTyped(policy: Schemas['Policy']) {
    const { on_offline, on_rejection, on_queue_full } = policy;
    const numbers = NAMES.map((name) => [name, String(Number((policy[name] / NUMBERS[name].per).toFixed(4)))]);
    return { on_offline, on_rejection, on_queue_full, ...(Object.fromEntries(numbers) as Record<Name, string>) };
  }

  const accountId = $derived(shop.status?.account_id);
  const isManaged = managedByOffice(() => accountId);
  const form = draft(() => loaded.value && asTyped(loaded.value[0]));

  const save = () =>
    form.save(({ on_offline, on_rejection, on_queue_full, ...typed }) => {
      const isBackwards = Number(form.values?.retry_first_ms) > Number(form.values?.retry_max_ms);
      if (isBackwards && (typed.retry_first_ms || typed.retry_max_ms))
        throw new Refusal(t('policy-backwards'), 'invalid_policy');
      const body: Schemas['PolicyChange'] = { on_offline, on_rejection, on_queue_full };
      for (const name of NAMES) if (typed[name]) body[name] = Math.round(Number(typed[name]) * NUMBERS[name].per);
      return ask(api.PATCH('/v1/policy', { body }));
    });

  function mostOf(name: Name, { deadline_s, longest_retry_ms }: Schemas['LawfulChoices']) {
    const byLaw = name === 'queue_max_age_s' ? deadline_s : name === 'retry_max_ms' ? longest_retry_ms : undefined;
    return byLaw ? byLaw / NUMBERS[name].per : NUMBERS[name].most;
  }
</script>

{#snippet numbers(names: Name[], lawful: Schemas['LawfulChoices'])}
  <div class="fields">
    {#each names as name (name)}
      {const { kind, least } = NUMBERS[name]}
      {#if form.values}
        <NumberField
          label={t(`policy-number-${name}`)}
          {kind}
          bounds={{ least, most: mostOf(name, lawful) }}
          required
          bind:value={form.values[name]}
        />
      {/if}
    {/each}
  </div>
{/snippet}

<Loaded from={loaded}>
  {#snippet children([policy, lawful, staff])}
    {#if isManaged.value}<p class="note plain">{t('chain-managed-policy')}</p>{/if}
    <fieldset disabled={isManaged.value}>
      <Form submit={t('policy-save')} done={t('policy-saved')} onsubmit={save}>
        {#if form.values}
          {#each questions as question (question)}
            <FallbackChoice {question} lawful={lawful[question]} bind:value={form.values[question]} />
          {/each}
          <div class="card stack">
            {#if lawful.on_queue_full.length > 1}<Choice
                legend={t('policy-question-on_queue_full')}
                options={lawful.on_queue_full}
                label={(answer) =>
                  t(atOnce ? `at-once-on-queue-full-${answer}` : `policy-answer-on_queue_full-${answer}`)}
                hint={(answer) =>
                  t(atOnce ? `at-once-on-queue-full-${answer}-hint` : `policy-answer-on_queue_full-${answer}-hint`)}
                bind:value={form.values.on_queue_full}
              />{/if}
            {#if form.values.on_queue_full === 'ask_manager' && staff.data.length === 0}
              <p class="note warn">{t('policy-no-manager')}</p>
            {/if}
            {@render numbers(limits, lawful)}
            {#if lawful.deadline_s}<p class="muted small">
                {t('policy-deadline', { limit: duration(lawful.deadline_s) })}
              </p>{/if}
          </div>
        {/if}
        <div class="card stack">
          <h2>{t('policy-timing')}</h2>
          {@render numbers(timing, lawful)}
        </div>
        {#snippet others()}
          <p class="muted small grow">
            {t('policy-version', { version: policy.version, by: policy.changed_by, at: dateTime(policy.changed_at) })}
          </p>
        {/snippet}
      </Form>
    </fieldset>
  {/snippet}
</Loaded>
