<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import BulkDialog from './BulkDialog.svelte';
  import ProfileSelect from './ProfileSelect.svelte';

  interface Props {
    name: string;
    count: number;
    /** Which products get the profile. */
    those: Schemas['BulkChange'];
    profiles: string[];
  }
  let { name, count, those, profiles }: Props = $props();
  let asking = $state(false);
  let profile = $state('');
</script>

<button class="button" onclick={() => (asking = true)}>{t('catalogue-groups-set-profile')}</button>

{#if asking}
  <BulkDialog title={name} {count} body={{ ...those, tax_profile: profile }} onclose={() => (asking = false)}>
    <ProfileSelect {profiles} bind:value={profile} required />
  </BulkDialog>
{/if}
