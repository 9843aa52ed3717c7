<script lang="ts">
  import { api, ask } from '../api/client';
  import { host } from '../api/host';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { onAnyChange, shop } from '../shell/shop.svelte';

  let typed = $state<Record<string, string>>({});
  const credentials = remote(() => ask(api.GET('/v1/credentials')), onAnyChange);
  const link = $derived(shop.status?.link);

  async function save() {
    await ask(api.PUT('/v1/credentials', { body: typed }));
    typed = {};
  }
</script>

<Loaded from={credentials}>
  {#snippet children({ fields, trouble })}
    {const problem = $derived(trouble ?? (link?.state === 'credentials_refused' ? link.message : undefined))}
    <p class="note {problem ? 'bad' : 'good'}">{problem ?? t.credentials.sealed}</p>
    <div class="card">
      <Form submit={t.credentials.replace} done={t.common.saved} onsubmit={save}>
        {#each fields as { name, label } (name)}
          <label class="field">
            <span>{label}</span><input type="password" autocomplete="off" required bind:value={typed[name]} />
          </label>
        {/each}
      </Form>
    </div>
  {/snippet}
</Loaded>

{#if shop.status?.regime === 'demo'}
  <div class="card">
    <Form
      submit={t.credentials.renew}
      done={t.credentials.renewed}
      onsubmit={() => ask(api.POST('/v1/demo-authority/secret'))}
    >
      <p>{t.credentials.renewHint}</p>
    </Form>
  </div>
{/if}

{#if host.isDesktop}
  <div class="card">
    <Form
      submit={t.credentials.rotate}
      done={t.credentials.rotated}
      onsubmit={() => ask(api.POST('/desktop/master-key'))}
    >
      <p>{t.credentials.rotateHint}</p>
    </Form>
  </div>
{/if}
