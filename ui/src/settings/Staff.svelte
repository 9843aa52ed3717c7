<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { isOffice } from '../api/host';
  import { remote } from '../api/remote.svelte';
  import IfOwn from '../chain/IfOwn.svelte';
  import { t } from '../i18n';
  import Confirm from '../kit/Confirm.svelte';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { shop } from '../shell/shop.svelte';
  import { signIn } from '../staff/session';
  import StaffEditor from './StaffEditor.svelte';
  import StaffFields from './StaffFields.svelte';

  let member = $state<Schemas['NewStaff']>({ name: '', pin: '', role: 'cashier' });
  let editing = $state.raw<Schemas['StaffMember']>();
  const staff = remote(() => ask(api.GET('/v1/staff')));
  const isFirst = $derived(staff.value?.data.length === 0);

  async function save() {
    const body = { ...member, role: isFirst ? 'manager' : member.role } as const;
    const wasFirst = isFirst;
    await ask(api.POST('/v1/staff', { body }));
    if (wasFirst && !isOffice) await signIn(body.pin);
    member = { name: '', pin: '', role: 'cashier' };
    await staff.reload();
  }

  const remove = (id: string) =>
    ask(api.DELETE('/v1/staff/{id}', byId(id)))
      .then(() => shop.refresh())
      .then(staff.reload);
</script>

<div class="card">
  <Form submit={t('staff-save')} done={t('common-saved')} onsubmit={save}>
    {#if isFirst && isOffice}<p class="note warn">{t('office-first-staff')}</p>{:else if isFirst}<p class="muted">
        {t('staff-first-hint')}
      </p>{/if}
    <StaffFields bind:member hasRole={!isFirst} />
  </Form>
</div>

<Loaded from={staff}>
  {#snippet children({ data })}
    <ul class="card flush divided">
      {#each data as { id, name, role } (id)}
        <li class="row">
          <b class="grow">{name}</b>
          <span class="badge plain">{t(`staff-role-${role}`)}</span>
          <IfOwn {id}>
            <button class="button quiet" onclick={() => (editing = { id, name, role })}>{t('regime-edit')}</button>
            <Confirm
              label={t('common-remove')}
              question={t('staff-remove-question', { name })}
              onconfirm={() => remove(id)}
            />
          </IfOwn>
        </li>
      {:else}
        <li class="muted">{t(isOffice ? 'office-no-staff' : 'staff-none')}</li>
      {/each}
    </ul>
  {/snippet}
</Loaded>

{#if editing}<StaffEditor member={editing} onclose={() => (editing = undefined)} />{/if}
