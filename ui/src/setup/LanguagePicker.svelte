<script lang="ts">
  import { language, LANGUAGES, setLanguage, t } from '../i18n';

  let { large = false }: { large?: boolean } = $props();
</script>

<div class={large ? 'stack' : 'row'} role="group" aria-label={t('setup-step-language')}>
  {#each LANGUAGES as { code, name } (code)}
    <button
      class={['button grow', { large }]}
      lang={code}
      aria-pressed={code === language.current}
      onclick={() => setLanguage(code)}
    >
      {name}
    </button>
  {/each}
</div>
