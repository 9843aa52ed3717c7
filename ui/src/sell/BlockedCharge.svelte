<script lang="ts">
  import { remote } from '../api/remote.svelte';
  import { loadCharge, meansOf } from '../charges/charge';
  import GiveBack from '../charges/GiveBack.svelte';
  import { t } from '../i18n';
  import { money } from '../i18n/format';

  let { id }: { id: string } = $props();
  let returning = $state(false);
  const latest = remote(() => loadCharge(id));
  const charge = $derived(latest.value);
</script>

{#if charge?.held_by === 'basket'}
  <p class="note warn">{t('blocked-charge-stays', { amount: money(charge.amount), means: meansOf(charge) })}</p>
  <button class="button" onclick={() => (returning = true)}>{t('charge-give-back')}</button>
{:else if charge}
  <p class="note plain" role="status">{money(charge.amount)} · {charge.message}</p>
{/if}

{#if returning && charge}<GiveBack {id} amount={charge.amount} onclose={() => (returning = false)} />{/if}
