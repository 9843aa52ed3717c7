<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import { draft } from '../kit/draft.svelte';
  import Form from '../kit/Form.svelte';
  import StaffFields from './StaffFields.svelte';

  let { member, onclose }: { member: Schemas['StaffMember']; onclose: () => void } = $props();
  const form = draft(() => ({ name: member.name, role: member.role, pin: '' }));
  const save = () => form.save((body) => ask(api.PATCH('/v1/staff/{id}', { ...byId(member.id), body }))).then(onclose);
</script>

<Dialog title={member.name} {onclose} wide>
  <Form submit={t('common-save')} done={t('common-saved')} onsubmit={save}>
    {#if form.values}<StaffFields bind:member={form.values} hasPin />{/if}
  </Form>
</Dialog>
