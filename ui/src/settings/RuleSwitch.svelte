<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Loaded from '../kit/Loaded.svelte';
  import { attempt } from '../shell/toast.svelte';

  let { rule }: { rule: 'asks_before_printing' | 'sells_gift_cards' | 'offers_whatsapp' } = $props();
  const rules = remote(() => ask(api.GET('/v1/till-rules')));

  async function save({ currentTarget: box }: { currentTarget: HTMLInputElement }) {
    await attempt(() => ask(api.PATCH('/v1/till-rules', { body: { [rule]: box.checked } })), t('common-saved'));
    await rules.reload();
    // A change that was refused must not stay ticked.
    box.checked = rules.value?.[rule] ?? false;
  }
</script>

<Loaded from={rules}>
  {#snippet children(stored)}
    <div>
      <label class="tick">
        <input type="checkbox" checked={stored[rule]} onchange={save} /><b>{t(`rules-switch-${rule}`)}</b>
      </label>
      <p class="muted small">{t(`rules-switch-${rule}-hint`)}</p>
    </div>
  {/snippet}
</Loaded>
