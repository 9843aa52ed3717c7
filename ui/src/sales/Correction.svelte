<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId, Refusal, type Schemas, type Transaction } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import CustomerFields from '../regime/CustomerFields.svelte';
  import { shop } from '../shell/shop.svelte';
  import { say } from '../shell/toast.svelte';
  import ShopFields from '../settings/ShopFields.svelte';
  import { barcodeSuspects } from './remedy';

  let { sale, onclose }: { sale: Transaction; onclose: () => void } = $props();
  let details = $state<Schemas['ShopDetails']>();
  const faulty = $derived(sale.documents.find(({ correctable }) => correctable) ?? sale.document);
  const suspects = $derived(barcodeSuspects(faulty));
  let customer = $state(untrack(() => (sale.customer ? { ...sale.customer } : undefined)));
  let withheld = $state(untrack(() => (suspects.length === 1 ? suspects.map(({ id }) => id) : [])));
  const edits = $state<Record<number, string>>({});
  const saved = remote(async () => {
    const loaded = await ask(api.GET('/v1/shop'));
    details = { ...loaded };
    return JSON.stringify(loaded);
  });

  async function resubmit() {
    const request = {
      ...byId(sale.id),
      body: {
        customer: customer ?? { tax_id: '' },
        descriptions: sale.items.map((item, at) => edits[at] ?? item.description),
      },
    };
    if (details && JSON.stringify(details) !== saved.value) await ask(api.PATCH('/v1/shop', { body: details }));
    for (const suspect of suspects.filter(({ id }) => withheld.includes(id))) await suspect.withhold();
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
    {#if faulty.help}<p class="note warn">{faulty.help}</p>{/if}
    {#each suspects as { id, name } (id)}
      <label class="tick"><input type="checkbox" value={id} bind:group={withheld} />{t.correct.withhold(name)}</label>
    {/each}
    {#if customer && faulty.remedy?.kind === 'id_type'}
      {const { id_type } = $derived(faulty.remedy)}
      <label class="tick">
        <input
          type="checkbox"
          bind:checked={
            () => customer?.id_type === id_type,
            (ticked) => (customer &&= { ...customer, id_type: ticked ? id_type : '' })
          }
        />{t.correct.notInCensus}
      </label>
    {/if}
    <p class="muted">{faulty.remedy?.kind === 'new_number' ? t.correct.newNumber : t.correct.intro}</p>
    {#if customer}<div class="fields"><CustomerFields bind:customer labels={t.correct.customer} /></div>{/if}
    <!-- Where a receipt is final at once, its number's series says whether it names anyone. -->
    {#if !shop.status?.issues_at_once}
      <div>
        <button type="button" class="button" onclick={() => (customer = customer ? undefined : { tax_id: '' })}>
          {customer ? t.correct.removeCustomer : t.correct.addCustomer}
        </button>
      </div>
    {/if}
    {#if details}
      <h3>{t.settings.tabs.shop}</h3>
      <ShopFields bind:details />
    {/if}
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
