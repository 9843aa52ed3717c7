<script lang="ts">
  import { ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import TransferList from '../chain/TransferList.svelte';
  import { t } from '../i18n';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import { office } from './client';

  let offset = $state(0);
  const transfers = remote(() => ask(office.GET('/v1/transfers', { params: { query: { offset } } })));
</script>

<div class="page stack">
  <h1>{t('room-tab-transfers')}</h1>
  <p class="muted">{t('office-transfers-hint')}</p>
  <Loaded from={transfers}>
    {#snippet children(list)}
      <TransferList transfers={list.data} />
      <Pager {list} bind:offset />
    {/snippet}
  </Loaded>
</div>
