<script lang="ts">
  import { api, ask, byId } from '../../api/client';
  import { once, remote } from '../../api/remote.svelte';
  import { t } from '../../i18n';
  import { money } from '../../i18n/format';
  import Dialog from '../../kit/Dialog.svelte';
  import Form from '../../kit/Form.svelte';
  import Loaded from '../../kit/Loaded.svelte';

  let { id, missed, onclose }: { id: string; missed: number; onclose: () => void } = $props();
  // What is agreed to here is what is applied, whatever another device counts meanwhile.
  const review = remote(() => ask(api.GET('/v1/stocktakes/{id}/review', byId(id))), once);

  async function apply(version: number) {
    await ask(api.POST('/v1/stocktakes/{id}/apply', { ...byId(id), body: { version } })).catch(async (thrown) => {
      await review.reload();
      throw thrown;
    });
    onclose();
  }
</script>

<Dialog title={t('stocktake-apply')} {onclose}>
  <Loaded from={review}>
    {#snippet children({ version, short, over, uncounted_products })}
      <Form submit={t('stocktake-correct-stock')} done={t('stocktake-done')} onsubmit={() => apply(version)}>
        <div>
          <p>
            <b>{t('stocktake-short')}:</b>
            {t('catalogue-products', { count: short.products })} · {money(short.value)}
          </p>
          <p><b>{t('stocktake-over')}:</b> {t('catalogue-products', { count: over.products })} · {money(over.value)}</p>
        </div>
        <p class="muted">{t('stocktake-apply-hint')}</p>
        {#if uncounted_products > 0}<p class="note warn">
            {t('stocktake-uncounted', { count: uncounted_products })}
          </p>{/if}
        {#if missed > 0}<p class="note bad">{t('room-missed', { count: missed })}</p>{/if}
      </Form>
    {/snippet}
  </Loaded>
</Dialog>
