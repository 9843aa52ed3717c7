<script lang="ts">
  import { Plus } from '@lucide/svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { onCatalogueChange, remote } from '../api/remote.svelte';
  import { profileNamed } from '../catalogue/profiles';
  import { t } from '../i18n';
  import { calendarDay, percent } from '../i18n/format';
  import Confirm from '../kit/Confirm.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import RowForm from './RowForm.svelte';

  type Row = Schemas['FormRow'];
  let { form, rows, namesProfiles }: { form: Schemas['Form']; rows: Row[]; namesProfiles: boolean } = $props();
  let editing = $state.raw<{ row?: Row }>();
  const close = () => (editing = undefined);

  function shown({ kind, choices }: Schemas['Field'], value: string) {
    if (kind === 'percent') return percent(value);
    if (kind === 'flag') return t('common-yes');
    if (kind === 'date') return calendarDay(value);
    if (kind === 'secret' || kind === 'file') return '•••';
    return choices.find((choice) => choice.value === value)?.label ?? value;
  }

  const nameOf = (row: Row) => row[form.fields[0]?.name ?? ''] ?? '';
  const cells = (row: Row) =>
    form.fields.flatMap((field, at) => {
      const value = row[field.name];
      return value ? [`${at > 0 ? `${field.label}: ` : ''}${shown(field, value)}`] : [];
    });
  const inUse = remote(
    async () => (namesProfiles ? (await ask(api.GET('/v1/tax-profiles'))).data : []),
    onCatalogueChange,
  );

  function warningAbout(name: string) {
    const users = inUse.value?.filter((profile) => profileNamed([name], profile.name)) ?? [];
    const count = users.reduce((sum, { products }) => sum + products, 0);
    return count > 0 ? t('regime-in-use', { products: t('catalogue-products', { count }) }) : undefined;
  }

  const remove = (row: Row) => ask(api.POST('/v1/regime/remove', { body: { form: form.name, name: nameOf(row) } }));
</script>

<ul class="card flush divided">
  {#each rows as row (nameOf(row))}
    {const [name = '', ...details] = $derived(cells(row))}
    <li class="row">
      <div class="grow">
        <b>{name}</b>
        <p class="muted small">{details.join(' · ')}</p>
      </div>
      <button class="button" onclick={() => (editing = { row })}>{t('regime-edit')}</button>
      <Confirm
        label={t('common-remove')}
        question={t('regime-remove-question', { name })}
        warning={warningAbout(nameOf(row))}
        onconfirm={() => remove(row)}
      />
    </li>
  {:else}
    <li class="muted">{t('regime-no-rows')}</li>
  {/each}
</ul>
<div class="actions">
  <button class="button" onclick={() => (editing = {})}><Plus size={18} />{t('regime-add')}</button>
</div>

{#if editing}
  <Dialog title={form.title} onclose={close} wide><RowForm {form} row={editing.row} onsaved={close} /></Dialog>
{/if}
