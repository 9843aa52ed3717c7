<script lang="ts">
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';

  let { till, code, url, onclose }: { till: string; code: string; url: string; onclose: () => void } = $props();
</script>

<Dialog title={t('pairing-title', { till })} {onclose} wide>
  <output aria-label={t('pairing-code')}>{code}</output>
  <p>{t('pairing-type-at', { url })}</p>
  <label class="field">
    <span>{t('pairing-link')}</span>
    <input readonly value="{url}/#token={code}" onfocus={(event) => event.currentTarget.select()} />
  </label>
  <p class="muted small">{t('pairing-hint')}</p>
  <div class="actions"><button class="button primary" onclick={onclose}>{t('common-done')}</button></div>
</Dialog>

<style>
  output {
    padding: 24px 0;
    border-radius: var(--radius);
    background: var(--accent-soft);
    color: var(--accent-ink);
    font: 700 56px var(--mono);
    text-align: center;
  }
</style>
