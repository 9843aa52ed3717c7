<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { money, percent } from '../i18n/format';
  import Pager from '../kit/Pager.svelte';
  import Table from '../kit/Table.svelte';
  import Toggles from '../kit/Toggles.svelte';
  import { longDay } from './labels';

  const PAGE = 10;

  let { report }: { report: Schemas['Analytics'] } = $props();
  let by = $state<'products' | 'categories' | 'days'>('products');
  let offset = $state(0);

  const hasCost = ({ cost, margin_percent }: Schemas['Figure']) => Boolean(margin_percent) || Number(cost) !== 0;
  const figures = $derived(
    by === 'days'
      ? report.days.filter(({ count, amount }) => count > 0 || Number(amount) !== 0).toReversed()
      : report[by].toSorted(
          (one, other) => Number(hasCost(other)) - Number(hasCost(one)) || Number(other.margin) - Number(one.margin),
        ),
  );
  const nameOf = (key: string) => (by === 'days' ? longDay(key) : key || t('catalogue-no-category'));
</script>

<section class="stack" aria-label={t('margin')}>
  <div class="row wrap">
    <h2 class="grow">{t('margin')}</h2>
    <Toggles
      label={t('margin-by')}
      options={['products', 'categories', 'days']}
      name={(option) => t(`margin-by-${option}`)}
      bind:value={() => by, (chosen) => ([by, offset] = [chosen, 0])}
    />
  </div>
  <Table
    label={t(`margin-by-${by}`)}
    headings={[t(`margin-by-${by}`), t('margin-net'), t('room-cost'), t('margin'), t('margin-percent')]}
  >
    {#each figures.slice(offset, offset + PAGE) as figure, at (at)}
      {const { key, sku, net, cost, margin, margin_percent } = $derived(figure)}
      <tr>
        <th scope="row">{nameOf(key)} <span class="muted small">{sku}</span></th>
        <td>{money(net)}</td>
        {#if hasCost(figure)}
          <td>{money(cost ?? '0')}</td>
          <td><b>{money(margin ?? '0')}</b></td>
          <td>{margin_percent ? percent(margin_percent) : '–'}</td>
        {:else}
          <td colspan="3" class="muted">{t('margin-no-cost')}</td>
        {/if}
      </tr>
    {/each}
  </Table>
  <Pager list={{ total: figures.length, limit: PAGE }} bind:offset />
</section>

<style>
  section {
    gap: 8px;
  }
</style>
