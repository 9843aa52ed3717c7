<script lang="ts">
  import { api, ask, byId } from '../../api/client';
  import { remote } from '../../api/remote.svelte';
  import Loaded from '../../kit/Loaded.svelte';
  import OpenDelivery from './OpenDelivery.svelte';
  import ReceivedDelivery from './ReceivedDelivery.svelte';

  let { id }: { id: string } = $props();
  const delivery = remote(() => ask(api.GET('/v1/goods-receipts/{id}', byId(id))));
</script>

<Loaded from={delivery}>
  {#snippet children(receipt)}
    {#if receipt.received_at}
      <ReceivedDelivery {receipt} />
    {:else}
      <OpenDelivery {receipt} reload={delivery.reload} />
    {/if}
  {/snippet}
</Loaded>
