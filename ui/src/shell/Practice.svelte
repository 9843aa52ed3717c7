<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Choice from '../kit/Choice.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { attempt } from './toast.svelte';

  let { onclose }: { onclose: () => void } = $props();

  const drills = {
    healthy: {},
    down: { down: true },
    slow: { latency_ms: 4_000 },
    rejects: { reject: 1 },
    loses_replies: { lose_reply: 0.7 },
  } satisfies Record<string, Schemas['Faults']>;
  type Drill = keyof typeof drills;
  const names = Object.keys(drills) as Drill[];

  const faults = remote(() => ask(api.GET('/v1/demo-authority/faults')));
  const switchedOn = (all: Schemas['Faults']) => JSON.stringify(Object.entries(all).filter(([, value]) => value));
  const drillOf = (now: Schemas['Faults']) => names.find((name) => switchedOn(drills[name]) === switchedOn(now));
  const start = (name: Drill) => attempt(() => ask(api.PUT('/v1/demo-authority/faults', { body: drills[name] })));
</script>

<Dialog title={t('practice-title')} {onclose}>
  <Loaded from={faults}>
    {#snippet children(now)}
      <Choice
        legend={t('practice-intro')}
        options={names}
        label={(drill) => t(`practice-drill-${drill}`)}
        hint={(drill) => t(`practice-drill-${drill}-hint`)}
        bind:value={() => drillOf(now), (name) => name && start(name)}
      />
    {/snippet}
  </Loaded>
</Dialog>
