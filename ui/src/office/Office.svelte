<script lang="ts">
  import { onMount } from 'svelte';
  import { ask } from '../api/client';
  import { hasKey } from '../api/host';
  import { findOutAboutEarlier } from '../api/once.svelte';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Porch from '../shell/Porch.svelte';
  import { route } from '../shell/route.svelte';
  import { shop } from '../shell/shop.svelte';
  import Toaster from '../shell/Toaster.svelte';
  import { office } from './client';
  import Desk from './Desk.svelte';
  import SignIn from './SignIn.svelte';

  const token = $derived(/^welcome=(.+)/.exec(route.screen)?.[1]);

  onMount(() => {
    if (hasKey() && !token) void shop.start();
    findOutAboutEarlier(() => undefined);
  });
</script>

{#if token || !hasKey() || shop.trouble?.code === 'unauthorized'}
  <SignIn {token} />
{:else if shop.status}
  {const session = remote(() => ask(office.GET('/v1/session')))}
  {#if session.value}<Desk session={session.value} />{:else}<Porch>
      <p class="muted" role="status">{session.error ?? t('common-loading')}</p>
    </Porch>{/if}
{:else}
  <Porch><p class="muted" role="status">{shop.trouble?.message ?? t('common-loading')}</p></Porch>
{/if}

<Toaster />
