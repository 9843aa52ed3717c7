<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId, Refusal, type Schemas, type Transaction } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { say } from '../shell/toast.svelte';
  import ShopFields from '../settings/ShopFields.svelte';

  let { sale, onclose }: { sale: Transaction; onclose: () => void } = $props();
  let details = $state<Schemas['ShopDetails']>();
  let customer = $state(untrack(() => sale.customer && { ...sale.customer }));
  const faulty = $derived(sale.documents.find(({ correctable }) => correctable) ?? sale.document);
  const edits = $state<Record<number, string>>({});
  const saved = remote(async () => {
    const loaded = await ask(api.GET('/v1/shop'));
    details = { ...loaded };
    return JSON.stringify(loaded);
  });

  async function resubmit() {
    const request = {
      ...byId(sale.id),
      body: { customer, descriptions: sale.items.map((item, at) => edits[at] ?? item.description) },
    };
    if (details && JSON.stringify(details) !== saved.value) await ask(api.PATCH('/v1/shop', { body: details }));
    const { id } = faulty;
    const corrected = await ask(api.POST('/v1/transactions/{id}/correct', request));
    const document = corrected.documents.find((one) => one.id === id && !one.superseded) ?? corrected.document;
    if (document.state === 'rejected') throw new Refusal(t.correct.rejectedAgain, 'rejected');
    say(
      document.state === 'accepted' && corrected.outcome !== 'issued'
        ? t.correct.stamped(document.number)
        : t.correct.queued(document.number),
    );
    onclose();
  }
</script>

<Dialog title={t.correct.title(faulty.number)} {onclose} wide>
  <Form submit={t.correct.confirm} onsubmit={resubmit}>
    {#if faulty.error_message}<p class="note bad">
        {faulty.error_code}: {faulty.error_message}
      </p>{/if}
    {#each faulty.warnings as warning, at (at)}<p class="note warn">{warning}</p>{/each}
    <p class="muted">{t.correct.intro}</p>
    {#if details}<ShopFields bind:details />{/if}
    {#if customer}<div class="fields">
        <label class="field">
          <span>{t.correct.customerTaxId}</span><input bind:value={customer.tax_id} required />
        </label>
        <label class="field"><span>{t.correct.customerName}</span><input bind:value={customer.name} /></label>
        <label class="field"><span>{t.correct.customerAddress}</span><input bind:value={customer.address} /></label>
      </div>{/if}
    {#each sale.items as item, at (at)}
      <label class="field">
        <span>{t.correct.line(at + 1)}</span>
        <input
          required
          maxlength="200"
          bind:value={() => edits[at] ?? item.description, (typed) => (edits[at] = typed)}
        />
      </label>
    {/each}
  </Form>
</Dialog>
