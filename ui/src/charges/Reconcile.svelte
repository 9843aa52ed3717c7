<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import { calendarDay, exactTime, money } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import Table from '../kit/Table.svelte';
  import DayPicker from '../reports/DayPicker.svelte';
  import { dayAt } from '../reports/periods';
  import { shop } from '../shell/shop.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const today = dayAt(shop.now, shop.status?.time_zone);
  let day = $state(today);
  let found = $state.raw<{ day: string; providers: Schemas['Reconciled'][] }>();

  async function compare() {
    const query = { day };
    found = undefined;
    found = { ...query, providers: (await ask(api.GET('/v1/reconciliation', { params: { query } }))).data };
  }
</script>

<Dialog title={t('reconcile-title')} {onclose} wide>
  <Form submit={t('reconcile-compare')} onsubmit={compare}>
    <p class="muted">{t('reconcile-hint')}</p>
    <DayPicker legend={t('reconcile-day')} bind:value={day} {today} />
  </Form>
  <div class="stack" role="status">
    {#each found?.providers ?? [] as { provider, title, error, comparison } (provider)}
      <h3>{title} · {calendarDay(found?.day ?? day)}</h3>
      {#if comparison}
        {const { matched, here, there, differences } = $derived(comparison)}
        <p class="note {differences.length > 0 ? 'warn' : 'good'}">
          {t('reconcile-matched', { count: matched })}
          {differences.length > 0 ? t('reconcile-differ', { count: differences.length }) : ''}
          {t('reconcile-totals', { here: money(here), there: money(there) })}
        </p>
        {#if differences.length > 0}
          <Table label={title} headings={[t('reconcile-difference'), t('reconcile-here'), t('reconcile-there')]}>
            {#each differences as difference, at (at)}
              <tr>
                <td>
                  {t(`reconcile-kind-${difference.kind}`)}<br />
                  <span class="muted small">{exactTime(difference.at)} {difference.reference}</span>
                  {#if difference.transaction_id}<a class="small" href="#/sales/{difference.transaction_id}">
                      {t('charge-open-sale')}
                    </a>{/if}
                </td>
                <td>{money(difference.here)}</td>
                <td>{money(difference.there)}</td>
              </tr>
            {/each}
          </Table>
        {/if}
      {:else}
        <p class="note bad">{error}</p>
      {/if}
    {:else}
      {#if found}<p class="note plain">{t('reconcile-nothing')}</p>{/if}
    {/each}
  </div>
</Dialog>
