<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import { draft } from '../kit/draft.svelte';
  import Form from '../kit/Form.svelte';
  import { shop } from '../shell/shop.svelte';
  import Fields from './Fields.svelte';

  let { form, row, onsaved }: { form: Schemas['Form']; row?: Schemas['FormRow']; onsaved?: () => void } = $props();
  const fields = $derived(form.fields.filter(({ name, is_retired }) => !is_retired || row?.[name]));
  const suggested = () => Object.fromEntries(form.fields.map(({ name, suggestion }) => [name, suggestion]));
  const blank = suggested();
  const edited = draft(() => row ?? blank);

  async function save() {
    // In a list, the first field names the row.
    const naming = form.is_list ? form.fields.slice(0, 1).map(({ name }) => [name, row?.[name] ?? '']) : [];
    await edited.save((changes) =>
      ask(
        row
          ? api.PATCH('/v1/regime/rows', {
              body: { form: form.name, values: { ...changes, ...Object.fromEntries(naming) } },
            })
          : api.POST('/v1/regime/rows', { body: { form: form.name, values: edited.values ?? {} } }),
      ),
    );
    await shop.refresh();
    onsaved?.();
  }
</script>

<Form submit={t('common-save')} done={t('common-saved')} onsubmit={save}>
  {#if edited.values}<Fields {fields} keepsName={form.is_list && row !== undefined} bind:values={edited.values} />{/if}
</Form>
