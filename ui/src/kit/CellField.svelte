<script lang="ts">
  import { onDestroy } from 'svelte';
  import { refusal } from '../api/client';
  import type { Bounds, NumberKind } from './number-kinds';
  import NumberField from './NumberField.svelte';

  /** A number in a list, which is saved as soon as it is left. */
  interface Props {
    label: string;
    bare?: boolean;
    kind: NumberKind;
    bounds?: Bounds;
    required?: boolean;
    placeholder?: string;
    value: string;
    onsave: (value: string) => Promise<unknown>;
  }
  let { value, onsave, ...field }: Props = $props();
  let form: HTMLFormElement | undefined;
  // What is being typed outlasts a reload that brings the same value.
  const stored = $derived(value);
  let typed = $derived<string | undefined>(stored);
  /** The latest that was sent, which the list may not show yet. */
  let saved = $derived(stored);
  let isEdited = $state(false);
  let error = $state('');

  const input = () => form?.querySelector('input');
  const isUnchanged = () => (typed && saved ? Number(typed) === Number(saved) : !saved && !input()?.value.trim());

  async function save() {
    if (!isEdited) return;
    if (isUnchanged()) return void ([isEdited, error] = [false, '']);
    if (!form?.checkValidity()) return;
    const [before, after] = [saved, typed ?? ''];
    [isEdited, saved, error] = [false, after, ''];
    await onsave(after).catch((thrown) => ([saved, error] = [before, refusal(thrown).message]));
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
  oninput={() => (isEdited = true)}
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
