<script lang="ts">
  import { t } from '../i18n';
  import { METHODS, tenderName, tendersOf, type Tender } from '../sell/tenders';

  let { tender = $bindable() }: { tender: Tender } = $props();
</script>

<div role="group" aria-label={t('account-paid-by')}>
  {#each METHODS.flatMap(tendersOf) as one, at (at)}
    <button
      type="button"
      class="button"
      aria-pressed={one.method === tender.method && one.kind === tender.kind}
      onclick={() => (tender = one)}
    >
      {tenderName(one)}
    </button>
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
  }
  .button {
    padding: 4px 8px;
    white-space: normal;
  }
</style>
