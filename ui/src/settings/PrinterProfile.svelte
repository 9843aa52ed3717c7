<script lang="ts">
  import type { Schemas } from '../api/client';
  import { everyOf } from '../api/enums';
  import { t } from '../i18n';
  import WholeField from '../kit/WholeField.svelte';

  const CODE_PAGES = everyOf<Schemas['CodePage']>()([
    'pc437',
    'pc850',
    'pc852',
    'pc858',
    'pc860',
    'pc866',
    'windows1250',
    'windows1251',
    'windows1252',
  ]);
  const CUTTERS = everyOf<Schemas['Cutter']>()(['partial', 'full', 'none']);
  const QR_MODES = everyOf<Schemas['QrMode']>()(['raster', 'native']);

  let { profile = $bindable(), presets }: { profile: Schemas['Profile']; presets: Schemas['Preset'][] } = $props();

  const preset = $derived(presets.find((one) => JSON.stringify(one.profile) === JSON.stringify(profile))?.name ?? '');
  const choose = (name: string) => (profile = { ...(presets.find((one) => one.name === name)?.profile ?? profile) });
</script>

<label class="field">
  <span>{t('printer-model')}</span>
  <select bind:value={() => preset, choose}>
    {#each presets as { name } (name)}<option>{name}</option>{/each}
    {#if !preset}<option value="">{t('printer-custom')}</option>{/if}
  </select>
</label>

<details>
  <summary>{t('printer-fine-tune')}</summary>
  <div class="fields">
    {#each ['columns', 'dots', 'band_rows', 'code_page_number'] as const as name (name)}
      <WholeField
        label={t(`printer-profile-${name}`)}
        least={0}
        most={name === 'code_page_number' ? 255 : 9_999}
        bind:value={profile[name]}
      />
    {/each}
    <label class="field">
      <span>{t('printer-profile-code_page')}</span>
      <select bind:value={profile.code_page}>
        {#each CODE_PAGES as value (value)}<option {value}>{t(`printer-code-page-${value}`)}</option>{/each}
      </select>
    </label>
    <label class="field">
      <span>{t('printer-profile-cutter')}</span>
      <select bind:value={profile.cutter}>
        {#each CUTTERS as value (value)}<option {value}>{t(`printer-cutter-${value}`)}</option>{/each}
      </select>
    </label>
    <label class="field">
      <span>{t('printer-profile-qr')}</span>
      <select bind:value={profile.qr}>
        {#each QR_MODES as value (value)}<option {value}>{t(`printer-qr-${value}`)}</option>{/each}
      </select>
    </label>
  </div>
</details>
