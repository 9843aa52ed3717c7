<script lang="ts">
  import { Printer } from '@lucide/svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Picture from '../receipt/Picture.svelte';
  import { shop } from '../shell/shop.svelte';
  import { attempt } from '../shell/toast.svelte';

  let { code }: { code: Schemas['PixCode'] } = $props();
  const print = () => attempt(() => ask(api.POST('/v1/basket/pix-code/print')), t('receipt-sent'));
</script>

<div class="stack">
  {#if code.qr}<Picture picture={code.qr} label={t('pix-code')} width="min(300px, 42vh)" />{/if}
  {#if shop.status?.printer.condition}
    <button type="button" class="button" onclick={print}><Printer size={18} />{t('pix-print')}</button>
  {/if}
</div>
