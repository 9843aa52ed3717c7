<script lang="ts">
  import type { Schemas } from '../api/client';
  import { everyOf } from '../api/enums';
  import { t } from '../i18n';

  const ROLES = everyOf<Schemas['Role']>()(['cashier', 'manager']);

  interface Props {
    member: Schemas['NewStaff'];
    /** A blank PIN keeps theirs. */
    hasPin?: boolean;
    hasRole?: boolean;
  }

  let { member = $bindable(), hasPin = false, hasRole = true }: Props = $props();
</script>

<div class="fields">
  <label class="field"><span>{t('common-name')}</span><input bind:value={member.name} required /></label>
  <label class="field">
    <span>{hasPin ? t('staff-new-pin') : t('staff-pin')}</span>
    <input type="password" inputmode="numeric" autocomplete="off" bind:value={member.pin} required={!hasPin} />
  </label>
  {#if hasRole}
    <label class="field">
      <span>{t('staff-role')}</span>
      <select bind:value={member.role}>
        {#each ROLES as value (value)}<option {value}>{t(`staff-role-${value}`)}</option>{/each}
      </select>
    </label>
  {/if}
</div>
