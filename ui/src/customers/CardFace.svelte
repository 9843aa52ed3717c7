<script lang="ts">
  import type { Snippet } from 'svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import Tray from '../receipt/Tray.svelte';
  import { spaced } from './wording';

  let { card, children }: { card: Schemas['GiftCard']; children?: Snippet } = $props();
  const code = $derived(card.code);
  const preview = remote(() => ask(api.GET('/v1/gift-cards/{code}/preview', { params: { path: { code } } })));
  const pdf = (format: 'pdf' | 'pdf_a4') =>
    ask(api.GET('/v1/gift-cards/{code}/paper', { params: { path: { code }, query: { format } }, parseAs: 'blob' }));
</script>

<div class="sides">
  <div class="stack grow">
    <div>
      <p class="muted">{t('gift-balance')}</p>
      <p class="figure balance">{money(card.balance)}</p>
    </div>
    <div>
      <p class="muted">{t('gift-code')}</p>
      <p class="figure code">{spaced(code)}</p>
    </div>
    {@render children?.()}
  </div>
  <Tray
    label={t('gift-paper')}
    name={t(card.is_voucher ? 'gift-voucher' : 'gift-title')}
    {preview}
    job={{ gift_card: code }}
    {pdf}
  />
</div>

<style>
  .sides {
    display: flex;
    gap: 16px;
    height: min(480px, 100vh - 240px);
  }
  .balance {
    font-size: 40px;
    font-weight: 700;
    letter-spacing: -0.03em;
    line-height: 1.15;
  }
  .code {
    font-size: 18px;
    font-weight: 700;
  }
  @media (max-width: 700px) {
    .sides {
      display: grid;
      height: auto;
    }
  }
</style>
