<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { refusal } from '../api/client';
  import type { Bounds, NumberKind } from './number-kinds';
  import NumberField from './NumberField.svelte';

  const PAUSE_MS = 1_500;

  /** A number in a list, which is saved as soon as it is left. */
  interface Props {
    label: string;
    bare?: boolean;
    kind: NumberKind;
    bounds?: Bounds;
    required?: boolean;
    placeholder?: string;
    /** It is also saved when the typing pauses. */
    eager?: boolean;
    value: string;
    onsave: (value: string) => Promise<unknown>;
  }
  let { value, eager = false, onsave, ...field }: Props = $props();
  let form: HTMLFormElement | undefined;
  const stored = $derived(value);
  let typed = $state<string>();
  /** The latest that was sent, which the list may not show yet. */
  let saved = $derived(stored);
  let isEdited = $state(false);
  let error = $state('');
  let pause: ReturnType<typeof setTimeout> | undefined;

  // What is being typed outlasts a reload.
  $effect.pre(() => {
    const latest = stored;
    if (!untrack(() => isEdited)) typed = latest;
  });

  const input = () => form?.querySelector('input');
  const isUnchanged = () => (typed && saved ? Number(typed) === Number(saved) : !saved && !input()?.value.trim());

  async function save() {
    clearTimeout(pause);
    if (!isEdited) return;
    if (isUnchanged()) return void ([isEdited, error] = [false, '']);
    if (!form?.checkValidity()) return;
    const [before, after] = [saved, typed ?? ''];
    [isEdited, saved, error] = [false, after, ''];
    await onsave(after).catch((thrown) => ([saved, error] = [before, refusal(thrown).message]));
  }

  function oninput() {
    isEdited = true;
    clearTimeout(pause);
    if (eager) pause = setTimeout(() => input()?.validity.valid && save(), PAUSE_MS);
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    isEdited = true;
    void save();
  }

  // A tapped button does not take the focus, and so would act before the number was saved.
  const saveIfLeft = ({ target }: Event) => target !== input() && save();
  onDestroy(save);
</script>

<svelte:window onpointerdowncapture={saveIfLeft} />

<form
  novalidate
  data-unsaved={isEdited || error ? '' : undefined}
  bind:this={form}
  {onsubmit}
  {oninput}
  onfocusin={() => input()?.select()}
  onfocusout={save}
>
  <NumberField {...field} bind:value={typed} />
  {#if error}<p class="note bad small" role="alert">{error}</p>{/if}
</form>

<style>
  form :global(input) {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  p {
    margin-top: 4px;
  }
</style>
