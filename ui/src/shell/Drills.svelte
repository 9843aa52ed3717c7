<script lang="ts" generics="Drill extends string, Faults extends object">
  import { remote } from '../api/remote.svelte';
  import Choice from '../kit/Choice.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { attempt } from './toast.svelte';

  interface Props {
    legend: string;
    /** The faults that each drill switches on. */
    drills: Record<Drill, Faults>;
    label: (drill: Drill) => string;
    hint: (drill: Drill) => string;
    load: () => Promise<Faults>;
    save: (faults: Faults) => Promise<unknown>;
  }
  let { legend, drills, label, hint, load, save }: Props = $props();
  const names = $derived(Object.keys(drills) as Drill[]);

  const faults = remote(() => load());
  const switchedOn = (all: Faults) =>
    JSON.stringify(
      Object.entries(all)
        .filter(([, value]) => value)
        .toSorted(),
    );
  const drillOf = (now: Faults) => names.find((name) => switchedOn(drills[name]) === switchedOn(now));
</script>

<Loaded from={faults}>
  {#snippet children(now)}
    <Choice
      {legend}
      options={names}
      {label}
      {hint}
      bind:value={() => drillOf(now), (name) => name && attempt(() => save(drills[name]))}
    />
  {/snippet}
</Loaded>
