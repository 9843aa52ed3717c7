<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { money } from '../i18n/format';

  interface Props {
    set: Schemas['ExtraSet'];
    /** The names of the choices. */
    chosen: string[];
    onchange: (chosen: string[]) => void;
  }
  let { set, chosen, onchange }: Props = $props();

  const { min, max } = $derived(set);
  const rule = $derived.by(() => {
    if (min === max) return t('choose-exactly', { count: min });
    return min === 0 ? t('choose-up-to', { max }) : t('choose-between', { min, max });
  });

  function toggle(name: string) {
    if (chosen.includes(name)) onchange(chosen.filter((other) => other !== name));
    else onchange(max === 1 ? [name] : [...chosen, name]);
  }
</script>

<fieldset>
  <legend><b>{set.name}</b> <span class="muted small">{rule}</span></legend>
  <div>
    {#each set.choices as { name, price } (name)}
      {const checked = $derived(chosen.includes(name))}
      {const disabled = $derived(!checked && max > 1 && chosen.length >= max)}
      <label class={{ checked, disabled }}>
        <input
          type={min === 1 && max === 1 ? 'radio' : 'checkbox'}
          name={set.id}
          {checked}
          {disabled}
          onchange={() => toggle(name)}
        />
        <span class="grow">{name}</span>
        {#if Number(price) !== 0}<span class="small figure">+{money(price)}</span>{/if}
      </label>
    {/each}
  </div>
</fieldset>

<style>
  legend {
    margin-bottom: 6px;
    padding: 0;
  }
  div {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(200px, 1fr));
    gap: 6px;
  }
  label {
    display: flex;
    gap: 8px;
    align-items: center;
    min-height: 52px;
    padding: 4px 12px;
    border: 1px solid var(--line);
    border-radius: 10px;
    font-weight: 600;
    line-height: 1.2;
    cursor: pointer;
    user-select: none;
  }
  .figure {
    flex: none;
    font-weight: 400;
  }
  .checked {
    border-color: var(--accent-ink);
    background: var(--accent-soft);
  }
  .disabled {
    cursor: default;
    opacity: 0.45;
  }
</style>
