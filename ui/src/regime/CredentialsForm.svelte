<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { shop } from '../shell/shop.svelte';
  import Fields from './Fields.svelte';

  let values = $state.raw<Schemas['Credentials']>({});
  const credentials = remote(() => ask(api.GET('/v1/credentials')));
  const link = $derived(shop.status?.link);

  async function save() {
    await ask(api.PUT('/v1/credentials', { body: values }));
    values = {};
  }
</script>

<Loaded from={credentials}>
  {#snippet children({ fields, trouble })}
    {const problem = $derived(trouble ?? (link?.state === 'credentials_refused' ? link.message : undefined))}
    <div class="card">
      <Form submit={t('credentials-save')} done={t('common-saved')} onsubmit={save}>
        <div>
          <h2>{t('settings-tab-credentials')}</h2>
          <p class="muted">{t('credentials-sealed')}</p>
        </div>
        {#if problem && !shop.status?.setting_up}<p class="note bad">{problem}</p>{/if}
        <Fields {fields} mayStayBlank bind:values />
      </Form>
    </div>
  {/snippet}
</Loaded>
