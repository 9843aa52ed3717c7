<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import WholeField from '../kit/WholeField.svelte';

  let { profile = $bindable(), presets }: { profile: Schemas['Profile']; presets: Schemas['Preset'][] } = $props();

  const preset = $derived(presets.find((one) => JSON.stringify(one.profile) === JSON.stringify(profile))?.name ?? '');
  const choose = (name: string) => (profile = { ...(presets.find((one) => one.name === name)?.profile ?? profile) });
</script>

<label class="field">
  <span>{t.printer.model}</span>
  <select bind:value={() => preset, choose}>
    {#each presets as { name } (name)}<option>{name}</option>{/each}
    {#if !preset}<option value="">{t.printer.custom}</option>{/if}
  </select>
</label>

<details>
  <summary>{t.printer.fineTune}</summary>
  <div class="fields">
    {#each ['columns', 'dots', 'band_rows', 'code_page_number'] as const as name (name)}
      <WholeField
        label={t.printer.profile[name]}
        least={0}
        most={name === 'code_page_number' ? 255 : 9_999}
        bind:value={profile[name]}
      />
    {/each}
    {#each ['code_page', 'cutter', 'qr'] as const as name (name)}
      <label class="field">
        <span>{t.printer.profile[name]}</span>
        <select bind:value={profile[name]}>
          {#each Object.entries(t.printer.choices[name]) as [value, words] (value)}<option {value}>
              {words}
            </option>{/each}
        </select>
      </label>
    {/each}
  </div>
</details>
