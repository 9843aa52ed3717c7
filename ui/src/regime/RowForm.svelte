<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import Fields from './Fields.svelte';

  let { form, row, onsaved }: { form: Schemas['Form']; row?: Schemas['FormRow']; onsaved?: () => void } = $props();
  const fields = $derived(form.fields.filter(({ name, is_retired }) => !is_retired || row?.[name]));
  const suggested = () => Object.fromEntries(form.fields.map(({ name, suggestion }) => [name, suggestion]));
  // Saving a neighbouring form reloads the row, which must not wipe what is typed here.
  let values = $state.raw(untrack(() => row ?? suggested()));

  async function save() {
    const { settings } = await ask(api.PUT('/v1/regime', { body: { form: form.name, values } }));
    if (!form.is_list) values = settings[form.name]?.[0] ?? {};
    onsaved?.();
  }
</script>

<Form submit={t.common.save} done={t.common.saved} onsubmit={save}>
  <Fields {fields} keepsName={form.is_list && row !== undefined} bind:values />
</Form>
