<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import NumberField from '../kit/NumberField.svelte';
  import FileInput from './FileInput.svelte';

  interface Props {
    field: Schemas['Field'];
    value: string;
    /** Blank keeps what is held, so nothing is required. */
    mayStayBlank?: boolean;
    disabled?: boolean;
  }
  let { field, value = $bindable(), mayStayBlank = false, disabled = false }: Props = $props();
  const id = $props.id();
  const label = $derived(field.required ? field.label : t('regime-optional', { label: field.label }));
  const common = $derived({
    id,
    disabled,
    required: field.required && !mayStayBlank,
    'aria-describedby': field.help ? `${id}-help` : undefined,
  });
</script>

{#if field.kind === 'percent'}
  <NumberField
    {label}
    hint={field.help}
    kind="percent"
    placeholder="%"
    {disabled}
    required={common.required}
    bind:value={() => value, (typed = '') => (value = typed)}
  />
{:else}
  <div class="field">
    {#if field.kind === 'flag'}
      <label class="tick">
        <input {...common} type="checkbox" bind:checked={() => value === 'true', (on) => (value = on ? 'true' : '')} />
        {field.label}
      </label>
    {:else}
      <span><label for={id}>{label}</label></span>
    {/if}
    {#if field.kind === 'choice'}
      <select {...common} bind:value>
        <option value="">{field.required ? t('regime-choose') : '–'}</option>
        {#each field.choices as choice (choice.value)}<option value={choice.value}>{choice.label}</option>{/each}
      </select>
    {:else if field.kind === 'file'}
      <FileInput {id} bind:value />
    {:else if field.kind !== 'flag'}
      <input
        {...common}
        type={field.kind === 'secret' ? 'password' : field.kind === 'date' ? 'date' : 'text'}
        inputmode={field.kind === 'digits' ? 'numeric' : undefined}
        autocomplete={field.kind === 'secret' ? 'new-password' : 'off'}
        bind:value
      />
    {/if}
    {#if field.help}<span class="muted small" id="{id}-help">{field.help}</span>{/if}
  </div>
{/if}
