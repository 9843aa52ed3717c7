<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { dateTime } from '../i18n/format';
  import { tenderName } from '../sell/tenders';
  import { unsigned } from './wording';

  type Movement = Schemas['BalanceMovement'];
  interface Props {
    movements: Movement[];
    oncancel: (movement: Movement) => void;
  }
  let { movements, oncancel }: Props = $props();
</script>

<ul class="card flush divided" aria-label={t('account-tab-movements')}>
  {#each movements as movement (movement.id)}
    {const { kind, amount, transaction_id: sale, number, payments, note, made_by, at } = $derived(movement)}
    <li class="row">
      <div class="grow">
        <b>{t(`movement-kind-${kind}`)}</b>
        <p class="muted small">
          {[dateTime(at), made_by, ...payments.map(tenderName), note].filter(Boolean).join(' · ')}
        </p>
      </div>
      {#if sale && number}<a class="button figure" href="#/sales/{sale}">{number}</a>{/if}
      {#if movement.may_cancel}
        <button class="button danger" onclick={() => oncancel(movement)}>{t('movement-cancel')}</button>
      {/if}
      <b class="figure amount">{amount.startsWith('-') ? '−' : '+'}{unsigned(amount)}</b>
    </li>
  {:else}
    <li class="muted">{t('movement-none')}</li>
  {/each}
</ul>

<style>
  .divided > li {
    padding-block: 8px;
  }
  .amount {
    flex: none;
    min-width: 96px;
    text-align: right;
  }
</style>
