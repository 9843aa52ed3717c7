<script lang="ts">
  import type { Schemas } from '../api/client';
  import { everyOf } from '../api/enums';
  import { t } from '../i18n';

  const ROLES = everyOf<Schemas['ColumnRole']>()([
    'ignored',
    'name',
    'sku',
    'barcode',
    'price',
    'net_price',
    'cost',
    'tax_percent',
    'tax_flag',
    'taxable',
    'tax_profile',
    'category',
    'stock',
    'tracks_stock',
    'low_stock',
    'full_stock',
    'supplier',
    'supplier_code',
    'by_weight',
    'unit',
    'contents',
    'packs',
    'pack_units',
    'variant',
    'option_value',
    'option_name',
    'options',
    'group',
    'parent',
    'row_id',
    'kind',
    'part',
    'archived',
    'for_sale',
    'ncm',
    'cest',
    'origin',
    'no_gtin',
    'fingerprint',
  ]);

  interface Props {
    /** As first understood, so that a column stays in its place while its role is changed. */
    columns: Schemas['ImportColumn'][];
    roles: Schemas['ColumnRole'][];
    unused: string[];
  }
  let { columns, roles = $bindable(), unused }: Props = $props();

  const places = $derived(columns.map((column, at) => ({ ...column, at })));
  const known = $derived(places.filter(({ role }) => role !== 'ignored'));
  const others = $derived(places.filter(({ role }) => role === 'ignored'));
  const offered = $derived(ROLES.filter((role) => !unused.includes(role)));
  const isUnfamiliar = $derived(!['name', 'price'].every((needed) => columns.some(({ role }) => role === needed)));
</script>

{#snippet column({ heading: written, samples, at }: (typeof places)[number])}
  {const heading = $derived(written || t('import-unnamed', { place: at + 1 }))}
  <label>
    <span><b>{heading}</b><span class="muted small samples">{samples.join(' · ')}</span></span>
    <select aria-label={heading} bind:value={roles[at]}>
      {#each offered as role (role)}<option value={role}>{t(`import-role-${role}`)}</option>{/each}
    </select>
  </label>
{/snippet}

<section class="card">
  <h2>{t('import-columns')}</h2>
  <p class="muted small">{t('import-columns-hint')}</p>
  {#each known as place (place.at)}{@render column(place)}{/each}
  {#if others.length > 0}
    <details open={isUnfamiliar}>
      <summary>{t('import-others', { count: others.length })}</summary>
      {#each others as place (place.at)}{@render column(place)}{/each}
    </details>
  {/if}
</section>

<style>
  label {
    display: grid;
    grid-template-columns: 1fr 1.1fr;
    gap: 12px;
    align-items: center;
    margin-top: 10px;
    line-height: 1.3;
  }
  .samples {
    display: block;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  details {
    margin-top: 8px;
  }
</style>
