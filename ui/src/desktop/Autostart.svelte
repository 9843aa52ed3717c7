<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Loaded from '../kit/Loaded.svelte';
  import Switch from '../kit/Switch.svelte';

  const autostart = remote(() => ask(api.GET('/desktop/autostart')));
  const save = (is_on: boolean) => ask(api.PUT('/desktop/autostart', { body: { is_on } })).finally(autostart.reload);
</script>

<Loaded from={autostart}>
  {#snippet children({ is_on })}
    <Switch label={t('computer-autostart')} hint={t('computer-autostart-hint')} isOn={is_on} onswitch={save} />
  {/snippet}
</Loaded>
