<script lang="ts">
  import { UserPlus } from '@lucide/svelte';
  import { ask, byId, shownOnce } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Confirm from '../kit/Confirm.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import ShownOnce from '../kit/ShownOnce.svelte';
  import { attempt } from '../shell/toast.svelte';
  import { office, type ChainShop, type OfficeSchemas } from './client';
  import PersonDialog from './PersonDialog.svelte';

  type Person = OfficeSchemas['Person'];
  let { shops, personId }: { shops: ChainShop[]; personId?: string | null } = $props();
  let editing = $state.raw<{ person?: Person }>();
  let token = $state<string>();
  const people = remote(() => ask(office.GET('/v1/people')));

  async function invite({ id }: Person) {
    token = shownOnce((await ask(office.POST('/v1/people/{id}/invitations', byId(id)))).token);
  }

  function shopsOf({ shop_ids: ids }: Person) {
    if (!ids) return t('office-all-shops');
    return ids.length === 1 ? shops.find(({ id }) => id === ids[0])?.name : t('people-shops', { count: ids.length });
  }

  function onsaved(given?: string) {
    [editing, token] = [undefined, given];
    return people.reload();
  }
</script>

<div class="actions">
  <button class="button primary" onclick={() => (editing = {})}><UserPlus size={18} />{t('people-add')}</button>
</div>
<Loaded from={people}>
  {#snippet children({ data })}
    <ul class="card flush divided">
      {#each data as person (person.id)}
        {const { id, name, email, role, has_password } = $derived(person)}
        <li class="row wrap">
          <div class="grow">
            <b>{name}</b>
            <p class="muted small">{email} · {t(`people-role-${role}`)} · {shopsOf(person)}</p>
          </div>
          {#if !has_password}<span class="badge warn">{t('people-invited')}</span>{/if}
          <button class="button quiet" onclick={() => attempt(() => invite(person))}>{t('people-new-link')}</button>
          <button class="button quiet" onclick={() => (editing = { person })}>{t('regime-edit')}</button>
          {#if id !== personId}
            <Confirm
              label={t('common-remove')}
              question={t('people-remove-question', { name })}
              onconfirm={() => ask(office.DELETE('/v1/people/{id}', byId(id))).then(people.reload)}
            />
          {/if}
        </li>
      {/each}
    </ul>
  {/snippet}
</Loaded>

{#if editing}<PersonDialog person={editing.person} {shops} {onsaved} onclose={() => (editing = undefined)} />{/if}
{#if token}
  <ShownOnce
    title={t('people-link')}
    hint="{t('people-link-hint')} {t('office-code-lasts')}"
    secret="{location.origin}/#welcome={token}"
    onclose={() => (token = undefined)}
  />
{/if}
