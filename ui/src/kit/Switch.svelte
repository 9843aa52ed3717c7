<script lang="ts">
  import { t } from '../i18n';
  import { attempt } from '../shell/toast.svelte';

  interface Props {
    label: string;
    hint: string;
    /** As it is stored. */
    isOn: boolean;
    /** Saves it at once, and ends when `isOn` has been loaded again. */
    onswitch: (isOn: boolean) => Promise<unknown>;
  }
  let { label, hint, isOn, onswitch }: Props = $props();

  async function save({ currentTarget: box }: { currentTarget: HTMLInputElement }) {
    await attempt(() => onswitch(box.checked), t('common-saved'));
    // A change that was refused must not stay ticked.
    box.checked = isOn;
  }
</script>

<div>
  <label class="tick"><input type="checkbox" checked={isOn} onchange={save} /><b>{label}</b></label>
  <p class="muted small">{hint}</p>
</div>
