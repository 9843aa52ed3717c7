<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import Table from '../kit/Table.svelte';

  let { preview }: { preview: Schemas['EnrolmentPreview'] } = $props();
  const { changed, changed_count, clashes, clash_count } = $derived(preview);
  const priceOf = (price?: string | null) => (price ? money(price) : t('catalogue-open'));
</script>

{#snippet rest(count: number)}
  {#if count > 0}<p class="muted">{t('chain-and-more', { count })}</p>{/if}
{/snippet}

{#if preview.founds_catalogue}
  <p class="note plain">{t('chain-founds-catalogue')}</p>
{:else}
  <ul class="card flush divided">
    <li>{t('chain-matched', { count: preview.matched })}</li>
    <li>{t('chain-added', { count: preview.added })}</li>
    <li>{t('chain-own', { count: preview.own })}</li>
  </ul>
{/if}
<p class="muted">{t('chain-enrol-effects')}</p>

{#if changed_count > 0}
  <h3>{t('chain-changed', { count: changed_count })}</h3>
  <div class="some">
    <Table
      label={t('chain-changed', { count: changed_count })}
      headings={[t('catalogue-product'), t('chain-price-now'), t('chain-price-then')]}
    >
      {#each changed as { sku, name_before, name, price_before, price } (sku)}
        <tr>
          <th scope="row">{name_before}{name === name_before ? '' : ` → ${name}`}</th>
          <td>{priceOf(price_before)}</td>
          <td><b>{priceOf(price)}</b></td>
        </tr>
      {/each}
    </Table>
  </div>
  {@render rest(changed_count - changed.length)}
{/if}
{#if clash_count > 0}
  <h3>{t('chain-clashes', { count: clash_count })}</h3>
  <ul class="card flush divided some">
    {#each clashes as { sku, own_name, chain_name, given_sku } (given_sku)}
      <li>{t('chain-clash', { sku, own: own_name, chains: chain_name, given: given_sku })}</li>
    {/each}
  </ul>
  {@render rest(clash_count - clashes.length)}
{/if}

<style>
  .some {
    max-height: 220px;
    overflow-y: auto;
  }
</style>
