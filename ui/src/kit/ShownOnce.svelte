<script lang="ts">
  import { t } from '../i18n';
  import Dialog from './Dialog.svelte';

  let { title, hint, secret, onclose }: { title: string; hint: string; secret: string; onclose: () => void } = $props();
</script>

<Dialog {title} {onclose} wide>
  <p class="muted">{hint}</p>
  <input readonly value={secret} aria-label={title} onfocus={(event) => event.currentTarget.select()} />
  <div class="actions"><button class="button primary" onclick={onclose}>{t('common-done')}</button></div>
</Dialog>

<style>
  input {
    font-family: var(--mono);
  }
</style>
