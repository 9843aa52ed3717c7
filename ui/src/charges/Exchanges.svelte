<script lang="ts">
  import { api, ask, byId } from '../api/client';
  import { once, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { exactTime } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Transcript from '../sales/Transcript.svelte';

  let { id, onclose }: { id: string; onclose: () => void } = $props();
  const exchanges = remote(() => ask(api.GET('/v1/charges/{id}/exchanges', byId(id))), once);
</script>

<Dialog title={t('charge-exchanges')} {onclose} wide>
  <Loaded from={exchanges}>
    {#snippet children({ data })}
      <div>
        {#each data as exchange, at (at)}
          <Transcript title="{exactTime(exchange.sent_at)} {t(`charge-operation-${exchange.operation}`)}" {exchange} />
        {:else}
          <p class="muted">{t('charge-no-exchanges')}</p>
        {/each}
      </div>
    {/snippet}
  </Loaded>
</Dialog>
