<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import Awaiting from './Awaiting.svelte';
  import type { Paying } from './payment.svelte';
  import { STATIC_PIX, tenderName } from './tenders';
  import Verdict from './Verdict.svelte';

  let { code, paying }: { code: Schemas['PixCode']; paying: Paying } = $props();
</script>

<Awaiting means={tenderName(STATIC_PIX)} amount={code.amount} {code}>
  <p class="note warn" role="status">{t('pix-check-the-bank')}</p>
  <Verdict {paying} />
  <button type="button" class="button large primary" onclick={() => paying.confirmStaticCode(code)}>
    {t('pix-has-arrived')}
  </button>
  <button type="button" class="button" onclick={paying.hideStaticCode}>{t('pix-not-paid')} <kbd>Esc</kbd></button>
</Awaiting>
