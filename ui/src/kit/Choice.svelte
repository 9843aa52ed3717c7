<script lang="ts" generics="Option extends string">
  interface Props {
    legend: string;
    options: Option[];
    label: (option: Option) => string;
    /** What follows from choosing it. */
    hint: (option: Option) => string;
    value: Option | undefined;
  }
  let { legend, options, label, hint, value = $bindable() }: Props = $props();
  const name = $props.id();
</script>

<fieldset>
  <legend>{legend}</legend>
  {#each options as option (option)}
    <label class={{ chosen: value === option }}>
      <input type="radio" {name} required checked={value === option} onchange={() => (value = option)} />
      <span><b>{label(option)}</b><br /><span class="muted small">{hint(option)}</span></span>
    </label>
  {/each}
</fieldset>

<style>
  legend {
    padding: 0;
    font-weight: 600;
  }
  label {
    display: flex;
    gap: 12px;
    align-items: center;
    margin-top: 8px;
    padding: 9px 14px;
    border: 1px solid var(--line);
    border-radius: 10px;
    line-height: 1.3;
    cursor: pointer;
  }
  .chosen {
    border-color: var(--accent-ink);
    background: var(--accent-soft);
  }
</style>
