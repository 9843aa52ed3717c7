<script lang="ts">
  import { ask, shownOnce } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { office, type ChainShop } from './client';

  /** For a new shop, or else for one that is `lost`. */
  let { lost, onclose }: { lost?: ChainShop; onclose: () => void } = $props();
  let code = $state('');

  async function invite() {
    code = shownOnce((await ask(office.POST('/v1/invitations', { body: { shop_id: lost?.id } }))).token);
  }
</script>

{#snippet copied(label: string, value: string)}
  <label class="field">
    <span>{label}</span><input readonly {value} onfocus={(event) => event.currentTarget.select()} />
  </label>
{/snippet}

<Dialog title={t(lost ? 'board-rebuild' : 'board-invite')} {onclose} wide>
  <p class="muted">{lost ? t('board-rebuild-hint', { name: lost.name }) : t('board-invite-hint')}</p>
  {#if !code}
    <Form submit={t('board-make-code')} onsubmit={invite} />
  {:else}
    {#if lost}
      {@render copied(t('board-command'), `sello rebuild ${location.origin} ${code}`)}
    {:else}
      <div class="fields">
        {@render copied(t('chain-address'), location.origin)}{@render copied(t('chain-code'), code)}
      </div>
    {/if}
    <p class="muted small">{t('office-code-lasts')} {t('common-shown-once')}</p>
    <div class="actions"><button class="button primary" onclick={onclose}>{t('common-done')}</button></div>
  {/if}
</Dialog>
