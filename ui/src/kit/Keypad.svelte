<script lang="ts">
  import { Delete } from '@lucide/svelte';
  import { t } from '../i18n';
  import { decimal, decimalMark } from '../i18n/format';
  import { numberText } from './number-text.svelte';

  interface Props {
    label: string;
    value: string;
    placeholder?: string;
    secret?: boolean;
    money?: boolean;
  }
  let { label, value = $bindable(), placeholder = '', secret = false, money = false }: Props = $props();

  const number = numberText(
    () => value,
    (sent) => (value = sent),
    () => money,
  );
  // A PIN is no number, and goes as it was typed.
  const text = $derived(secret ? value : number.text);
  const type = (typed: string) => (secret ? (value = typed) : (number.text = typed));

  // The field keeps the focus, so touch and keyboard can be mixed.
  const keepFocus = (event: Event) => event.preventDefault();
</script>

<div class="pad">
  <label class="field">
    <span>{label}</span>
    <input
      class="figure"
      type={secret ? 'password' : 'text'}
      inputmode="none"
      autocomplete="off"
      placeholder={decimal(placeholder)}
      bind:value={() => text, type}
    />
  </label>
  {#each `789456123${decimalMark()}0` as key (key)}
    <button type="button" tabindex="-1" class="figure" onmousedown={keepFocus} onclick={() => type(text + key)}>
      {key}
    </button>
  {/each}
  <button
    type="button"
    tabindex="-1"
    aria-label={t.common.erase}
    onmousedown={keepFocus}
    onclick={() => type(text.slice(0, -1))}
  >
    <Delete />
  </button>
</div>

<style>
  .pad {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 8px;
  }
  label {
    grid-column: 1 / -1;
  }
  .pad input {
    height: 60px;
    font-size: 28px;
    font-weight: 600;
    text-align: right;
  }
  button {
    display: grid;
    place-items: center;
    height: 60px;
    border-radius: 10px;
    background: var(--sunken);
    font-size: 22px;
    font-weight: 600;
  }
</style>
