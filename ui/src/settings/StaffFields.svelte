<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';

  interface Props {
    member: Schemas['NewStaff'];
    /** A blank PIN keeps theirs. */
    hasPin?: boolean;
    hasRole?: boolean;
  }

  let { member = $bindable(), hasPin = false, hasRole = true }: Props = $props();
</script>

<div class="fields">
  <label class="field"><span>{t.common.name}</span><input bind:value={member.name} required /></label>
  <label class="field">
    <span>{hasPin ? t.staff.newPin : t.staff.pin}</span>
    <input type="password" inputmode="numeric" autocomplete="off" bind:value={member.pin} required={!hasPin} />
  </label>
  {#if hasRole}
    <label class="field">
      <span>{t.staff.role}</span>
      <select bind:value={member.role}>
        {#each Object.entries(t.staff.roles) as [value, name] (value)}<option {value}>{name}</option>{/each}
      </select>
    </label>
  {/if}
</div>
