<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId, type Schemas } from '../../api/client';
  import { t } from '../../i18n';
  import { money, unitCost } from '../../i18n/format';
  import Dialog from '../../kit/Dialog.svelte';
  import Form from '../../kit/Form.svelte';
  import { hasOddCost, isUnsettled, nameOf } from './delivery';

  interface Props {
    receipt: Schemas['GoodsReceipt'];
    /** How many scans were not recorded. */
    missed: number;
    reload: () => Promise<void>;
    onclose: () => void;
  }
  let { receipt, missed, reload, onclose }: Props = $props();
  /** What is agreed to here is what goes in, whatever another device does meanwhile. */
  let reviewed = $state.raw(untrack(() => receipt));
  const uncosted = $derived(reviewed.lines.filter(({ unit_cost }) => !unit_cost).length);
  const odd = $derived(reviewed.lines.filter(hasOddCost));
  const unsettled = $derived(reviewed.lines.filter(isUnsettled).length);

  async function receive() {
    const { id, version } = reviewed;
    try {
      await ask(api.POST('/v1/goods-receipts/{id}/receive', { ...byId(id), body: { version } }));
    } finally {
      await reload();
      reviewed = receipt;
    }
  }
</script>

<Dialog title={t('delivery-receive')} {onclose}>
  {#if unsettled > 0}
    <p>{t('delivery-settle-first', { count: unsettled })}</p>
    <div class="actions"><button class="button primary" onclick={onclose}>{t('common-ok')}</button></div>
  {:else}
    <Form submit={t('delivery-add-to-stock')} done={t('delivery-done')} onsubmit={receive}>
      <p><b>{t('delivery-lines', { count: reviewed.line_count })} · {money(reviewed.cost)}</b></p>
      <p class="muted">{t('delivery-receive-hint')}</p>
      {#each reviewed.warnings as warning, at (at)}<p class="note warn small" role="alert">{warning}</p>{/each}
      {#if odd.length > 0}
        <div class="note bad">
          <b>{t('delivery-odd-cost')}</b>
          {#each odd as line (line.number)}<p>{nameOf(line)}: {unitCost(line.unit_cost ?? '0')}</p>{/each}
        </div>
      {/if}
      {#if uncosted > 0}<p class="note warn">{t('delivery-uncosted', { count: uncosted })}</p>{/if}
      {#if missed > 0}<p class="note bad">{t('room-missed', { count: missed })}</p>{/if}
    </Form>
  {/if}
</Dialog>
