<script lang="ts">
  import { X } from '@lucide/svelte';
  import { lost } from '../api/once.svelte';
  import QuickProduct from '../catalogue/QuickProduct.svelte';
  import { t } from '../i18n';
  import NumberPrompt from '../kit/NumberPrompt.svelte';
  import { mayManage } from '../staff/session';
  import type { Intake } from './intake.svelte';
  import { unrecorded, type Unrecorded } from './unrecorded.svelte';

  let { intake }: { intake: Intake } = $props();
  let naming = $state.raw<Unrecorded>();

  const mayBeNew = ({ why, what }: Unrecorded) =>
    why.code === 'unknown_product' && /^\d{8,}$/.test(what) && mayManage();

  /** The same new goods may have been scanned several times. */
  function retryAll({ what }: Unrecorded) {
    naming = undefined;
    for (const missed of intake.missed.filter((other) => other.what === what)) void intake.retry(missed);
  }
</script>

{#if lost.doubts > 0 && intake.waiting > 0}
  <p class="note warn" role="status">{t('room-waiting', { count: intake.waiting })}</p>
{/if}
{#if intake.missed.length > 0}
  <section class="note bad" role="alert">
    <b>{t('room-missed', { count: intake.missed.length })}</b>
    <ul>
      {#each intake.missed as missed (missed)}
        <li class="row">
          <span class="grow">
            {missed.why.message.includes(missed.what) ? '' : `${missed.what}: `}{missed.why.message}
          </span>
          {#if mayBeNew(missed)}
            <button class="button" onclick={() => (naming = missed)}>{t('product-offer')}</button>
          {:else}
            <button class="button" onclick={() => intake.retry(missed)}>{t('common-try-again')}</button>
          {/if}
          <button
            class="button quiet icon"
            aria-label={t('room-dismiss', { what: missed.what })}
            onclick={() => unrecorded.remove(missed)}
          >
            <X size={18} />
          </button>
        </li>
      {/each}
    </ul>
  </section>
{/if}

{#if naming}
  {const missed = $derived(naming)}
  <QuickProduct
    barcode={missed.what}
    submit={t('room-create')}
    onknown={() => retryAll(missed)}
    onclose={() => (naming = undefined)}
  />
{:else}
  {#each intake.unweighed.slice(0, 1) as unweighed (unweighed)}
    <NumberPrompt
      title={unweighed.why.message}
      label={t('room-kilos')}
      kind="stockWeight"
      onenter={(quantity) => intake.send({ ...unweighed.goods, quantity })}
      onclose={() => unrecorded.remove(unweighed)}
    />
  {/each}
{/if}

<style>
  ul {
    max-height: 160px;
    overflow-y: auto;
  }
  li {
    margin-top: 4px;
  }
</style>
