<script lang="ts">
  import { api, ask } from '../api/client';
  import { holdsLedger } from '../desktop/server.svelte';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import ConnectionTest from '../regime/ConnectionTest.svelte';
  import CredentialsForm from '../regime/CredentialsForm.svelte';
  import { shop } from '../shell/shop.svelte';
</script>

<CredentialsForm />
<ConnectionTest />

{#if shop.status?.regime === 'demo'}
  <div class="card">
    <Form
      submit={t('credentials-renew')}
      done={t('credentials-renewed')}
      onsubmit={() => ask(api.POST('/v1/demo-authority/secret'))}
    >
      <p>{t('credentials-renew-hint')}</p>
    </Form>
  </div>
{/if}

{#if holdsLedger()}
  <div class="card">
    <Form
      submit={t('credentials-rotate')}
      done={t('credentials-rotated')}
      onsubmit={() => ask(api.POST('/desktop/master-key'))}
    >
      <p>{t('credentials-rotate-hint')}</p>
    </Form>
  </div>
{/if}
