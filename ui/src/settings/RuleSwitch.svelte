<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Loaded from '../kit/Loaded.svelte';
  import Switch from '../kit/Switch.svelte';

  let { rule }: { rule: 'asks_before_printing' | 'sells_gift_cards' | 'offers_whatsapp' } = $props();
  const rules = remote(() => ask(api.GET('/v1/till-rules')));
  const save = (isOn: boolean) => ask(api.PATCH('/v1/till-rules', { body: { [rule]: isOn } })).finally(rules.reload);
</script>

<Loaded from={rules}>
  {#snippet children(stored)}
    <Switch
      label={t(`rules-switch-${rule}`)}
      hint={t(`rules-switch-${rule}-hint`)}
      isOn={stored[rule] ?? false}
      onswitch={save}
    />
  {/snippet}
</Loaded>
