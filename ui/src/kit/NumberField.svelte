<script lang="ts">
  import { tick } from 'svelte';
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { language, t } from '../i18n';
  import { decimal } from '../i18n/format';
  import { readNumber } from '../i18n/numbers';
  import { stir } from '../input/gestures';
  import { complaintAbout, doubtAbout, rulesOf, type Bounds, type NumberKind } from './number-kinds';

  interface Props extends Pick<HTMLInputAttributes, 'disabled' | 'inputmode' | 'placeholder' | 'required'> {
    label: string;
    hint?: string;
    /** In a table, whose headings name it: the label is only for screen readers. */
    bare?: boolean;
    kind: NumberKind;
    bounds?: Bounds;
    /** Exact decimal text. Empty while the field is, or holds no number that will do; its form then cannot be sent. */
    value: string | undefined;
  }

  let { label, hint, bare = false, kind, bounds, value = $bindable(), ...attributes }: Props = $props();
  const id = $props.id();
  let field: HTMLInputElement;
  let typed = $state<string>();
  let confirmed = $state<string>();
  /** Nobody is told off while still typing. */
  let isAsked = $state(false);

  const rules = $derived(rulesOf(kind, bounds));
  const read = (text: string) => (text.trim() ? readNumber(text, rules, language.locale) : undefined);
  const valueOf = (text: string) => {
    const reading = read(text);
    return reading && !reading.fault ? reading.value : '';
  };
  const isSame = (one: string, other = '') =>
    one === other || (one !== '' && other !== '' && Number(one) === Number(other));

  // What someone typed is left as they typed it, until the value is changed from outside. What they did not is not judged.
  const own = $derived(typed !== undefined && isSame(valueOf(typed), value) ? typed : undefined);
  const reading = $derived(own === undefined ? undefined : read(own));
  const unusual = $derived(own && value && own !== confirmed ? doubtAbout(own, value, rules) : '');
  const complaint = $derived.by(() => {
    if (unusual) return unusual;
    if (own && reading) return complaintAbout(own, reading, rules);
    return attributes.required && !value ? t('numbers-missing') : '';
  });

  function type(text: string) {
    typed = text;
    value = valueOf(text);
    confirmed = undefined;
    // Outside a form, nothing else would ever ask.
    isAsked = !field.form;
  }

  async function answer(text: string, isSure: boolean) {
    type(text);
    if (isSure) confirmed = text;
    await tick();
    field.focus();
    field.form?.requestSubmit();
  }

  $effect(() => field.setCustomValidity(complaint));
  $effect(() => {
    if (!complaint) isAsked = false;
  });
</script>

<div class="field">
  <span class={{ unseen: bare }}><label for={id}>{label}</label></span>
  <input
    {id}
    inputmode="decimal"
    autocomplete="off"
    aria-describedby={hint ? `${id}-hint` : undefined}
    aria-invalid={isAsked && complaint !== ''}
    {...attributes}
    bind:this={field}
    bind:value={() => own ?? decimal(value ?? ''), type}
    oninvalid={() => (isAsked = true)}
  />
  {#if isAsked && complaint}
    <div class="note small {unusual || reading?.fault === 'ambiguous' ? 'warn' : 'bad'}" {@attach () => stir()}>
      <p role="alert">{complaint}</p>
      <div class="row wrap">
        {#if unusual}
          <button type="button" class="button grow" onclick={() => answer(own ?? '', true)}>
            {t('numbers-confirm', { value: rules.show(value ?? '') })}
          </button>
        {:else if reading?.fault === 'ambiguous'}
          {#each reading.either as one (one)}
            <button type="button" class="button grow" onclick={() => answer(decimal(one), false)}>
              {decimal(one)}
            </button>
          {/each}
        {/if}
      </div>
    </div>
  {/if}
  {#if hint}<span class="muted small" id="{id}-hint">{hint}</span>{/if}
</div>

<style>
  .field {
    position: relative;
  }
  button {
    margin-top: 6px;
  }
</style>
