<script lang="ts">
  import { Plus, Truck } from '@lucide/svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import SupplierDialog from './SupplierDialog.svelte';

  let editing = $state.raw<{ id?: string }>();
  const suppliers = remote(() => ask(api.GET('/v1/suppliers')));
  const archivedLast = (all: Schemas['Supplier'][]) => all.toSorted((a, b) => Number(a.archived) - Number(b.archived));
</script>

<div class="row">
  <p class="grow muted">{t('suppliers-hint')}</p>
  <button class="button primary" onclick={() => (editing = {})}><Plus size={18} />{t('supplier-new')}</button>
</div>
<Loaded from={suppliers}>
  {#snippet children({ data })}
    <ul class="card flush divided">
      {#each archivedLast(data) as { id, name, tax_id, phone, email, archived } (id)}
        <li class="opens">
          <button class="row" onclick={() => (editing = { id })}>
            <span class="grow">
              <b>{name}</b><br /><span class="muted small">{[tax_id, phone, email].filter(Boolean).join(' · ')}</span>
            </span>
            {#if archived}<span class="badge plain">{t('supplier-archived')}</span>{/if}
          </button>
        </li>
      {:else}
        <li><Empty icon={Truck} title={t('suppliers-none')} hint={t('suppliers-none-hint')} /></li>
      {/each}
    </ul>
    {#if editing}
      <SupplierDialog supplier={data.find(({ id }) => id === editing?.id)} onclose={() => (editing = undefined)} />
    {/if}
  {/snippet}
</Loaded>
