<script lang="ts" module>
  import type { Tender } from '../sell/tenders';

  export interface Part {
    tender: Tender;
    amount: string;
  }
</script>

<script lang="ts">
  import { Plus, X } from '@lucide/svelte';
  import { t } from '../i18n';
  import NumberField from '../kit/NumberField.svelte';
  import { refundTenderName } from './refund-tenders';

  let { parts = $bindable(), tenders }: { parts: Part[]; tenders: Tender[] } = $props();

  const placeOf = ({ method, kind }: Tender) => tenders.findIndex((one) => one.method === method && one.kind === kind);
  const unused = $derived(tenders.find((_, at) => !parts.some(({ tender }) => placeOf(tender) === at)));
</script>

{#each parts as part, at (part)}
  <div class="row part">
    <label class="field grow">
      <span>{t('refund-part', { place: at + 1 })}</span>
      <select bind:value={() => placeOf(part.tender), (place) => (part.tender = tenders[place] ?? part.tender)}>
        {#each tenders as tender, place (place)}<option value={place}>{refundTenderName(tender)}</option>{/each}
      </select>
    </label>
    <div class="grow">
      <NumberField
        label={t('refund-part-amount', { place: at + 1 })}
        kind="money"
        bounds={{ least: 0.01, usual: Infinity }}
        required
        bind:value={part.amount}
      />
    </div>
    {#if parts.length > 2}
      <button type="button" class="button icon" aria-label={t('common-remove')} onclick={() => parts.splice(at, 1)}>
        <X size={18} />
      </button>
    {/if}
  </div>
{/each}
{#if unused}
  <div>
    <button type="button" class="button" onclick={() => parts.push({ tender: unused, amount: '' })}>
      <Plus size={18} />{t('refund-add-part')}
    </button>
  </div>
{/if}

<style>
  .part {
    align-items: start;
  }
  .icon {
    margin-top: 22px;
  }
</style>
