<script lang="ts">
  import { FileDown, Printer, ReceiptText } from '@lucide/svelte';
  import { api, ask, byId, type Transaction } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { shop } from '../shell/shop.svelte';
  import { attempt } from '../shell/toast.svelte';
  import { download } from './download';
  import Paper from './Paper.svelte';

  let { sale }: { sale: Transaction } = $props();
  const id = $derived(sale.id);
  const paper = $derived(sale.paper);
  const preview = remote(async () => (paper ? ask(api.GET('/v1/transactions/{id}/preview', byId(id))) : undefined));

  const print = () => attempt(() => ask(api.POST('/v1/print-jobs', { body: { transaction_id: id } })), t.receipt.sent);

  function save(format: 'pdf' | 'pdf_a4') {
    const params = { path: { id }, query: { format } };
    const name = `${sale.document.number}${format === 'pdf' ? '' : '-A4'}.pdf`;
    return download(name, () => ask(api.GET('/v1/transactions/{id}/receipt', { params, parseAs: 'blob' })));
  }
</script>

<section aria-label={t.receipt.label}>
  {#if paper}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
    <div class="tray" tabindex="0">
      <Loaded from={preview}>
        {#snippet children(loaded)}{#if loaded}<Paper preview={loaded} />{/if}{/snippet}
      </Loaded>
    </div>
    <div class="row">
      {#if shop.status?.printer.condition}
        <button class="button grow" onclick={print}><Printer size={18} />{t.receipt.print}</button>
      {/if}
      <button class="button grow" onclick={() => save('pdf')}><FileDown size={18} />{t.receipt.pdf}</button>
      <button class="button grow" onclick={() => save('pdf_a4')}><FileDown size={18} />{t.receipt.a4}</button>
    </div>
  {:else}
    <div class="tray none">
      <Empty
        icon={ReceiptText}
        title={t.receipt.none}
        hint={sale.outcome === 'blocked' ? t.receipt.blocked : t.receipt.waiting}
      />
    </div>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 8px;
    width: 384px;
  }
  .tray {
    flex: 1;
    padding: 14px 0;
    overflow-y: auto;
    border-radius: var(--radius);
    background: var(--line);
  }
  .none {
    display: grid;
    border: 1px dashed var(--edge);
    background: none;
  }
</style>
