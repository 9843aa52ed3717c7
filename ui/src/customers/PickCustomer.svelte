<script lang="ts">
  import { UserPlus } from '@lucide/svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import CustomerList from './CustomerList.svelte';
  import EditCustomer from './EditCustomer.svelte';

  const SHOWN = 7;

  let { onpick, onclose }: { onpick: (customer: Schemas['ListedCustomer']) => void; onclose: () => void } = $props();
  let search = $state('');
  let adding = $state(false);
  const found = remote(async () => {
    const query = { search, limit: SHOWN };
    return { ...(await ask(api.GET('/v1/customers', { params: { query } }))), sought: query.search };
  });

  /** Enter takes the only match, and never one that earlier letters found. */
  async function takeOnly(event: SubmitEvent) {
    event.preventDefault();
    if (found.value?.sought !== search) await found.reload();
    const [only, another] = found.value?.sought === search ? found.value.data : [];
    if (search.trim() && only && !another) onpick(only);
  }
</script>

{#if adding}
  <EditCustomer sought={search} onsaved={onpick} onclose={() => (adding = false)} />
{:else}
  <Dialog title={t('customers-pick')} {onclose} wide>
    <form class="row" onsubmit={takeOnly}>
      <input
        type="search"
        bind:value={search}
        maxlength="200"
        autocomplete="off"
        placeholder={t('customers-find')}
        aria-label={t('customers-find')}
      />
      <button type="button" class="button" onclick={() => (adding = true)}>
        <UserPlus size={18} />{t('customers-add')}
      </button>
    </form>
    <Loaded from={found}>
      {#snippet children({ data, total, sought })}
        {#if data.length > 0}
          <CustomerList customers={data} {onpick} />
        {:else}
          <p class="muted" role="status">{t(sought ? 'customers-no-match' : 'customers-none')}</p>
        {/if}
        {#if total > data.length}<p class="muted small">{t('customers-more', { count: total - data.length })}</p>{/if}
      {/snippet}
    </Loaded>
  </Dialog>
{/if}
