<script lang="ts">
  import { Mail, MessageCircle } from '@lucide/svelte';
  import { api, ask, byId, Refusal, type Transaction } from '../api/client';
  import { host } from '../api/host';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { shop } from '../shell/shop.svelte';
  import { say } from '../shell/toast.svelte';

  let { sale }: { sale: Transaction } = $props();
  let way = $state<'email' | 'phone'>();
  let to = $state('');
  const onclose = () => (way = undefined);

  async function start(chosen: 'email' | 'phone') {
    const id = sale.customer_id;
    // Without the customer's details, they can still be typed.
    const customer = id ? await ask(api.GET('/v1/customers/{id}', byId(id))).catch(() => undefined) : undefined;
    [way, to] = [chosen, customer?.[chosen] ?? ''];
  }

  async function mail() {
    const queued = await ask(api.POST('/v1/transactions/{id}/mail', { ...byId(sale.id), body: { to: to.trim() } }));
    onclose();
    say(t('send-mail-queued', { to: queued.to }));
  }

  async function openChat() {
    const body = { phone: to.trim() || undefined };
    const { url } = await ask(api.POST('/v1/transactions/{id}/whatsapp', { ...byId(sale.id), body }));
    if (!(await host.openWhatsApp(url))) throw new Refusal(t('send-whatsapp-unopened'), 'unopened');
    onclose();
  }
</script>

{#if sale.paper}
  {#if shop.status?.uses.mail}
    <button class="button" onclick={() => start('email')}><Mail size={18} />{t('send-mail')}</button>
  {/if}
  {#if shop.status?.uses.whatsapp}
    <button class="button" onclick={() => start('phone')}><MessageCircle size={18} />{t('send-whatsapp')}</button>
  {/if}
{/if}

{#if way === 'email'}
  <Dialog title={t('send-mail-title', { number: sale.document.number })} {onclose}>
    <Form submit={t('send-mail-confirm')} onsubmit={mail}>
      <label class="field">
        <span>{t('send-mail-to')}</span>
        <input inputmode="email" bind:value={to} required maxlength="200" autocomplete="off" />
      </label>
    </Form>
  </Dialog>
{:else if way === 'phone'}
  <Dialog title={t('send-whatsapp-title', { number: sale.document.number })} {onclose}>
    <Form submit={t('send-whatsapp-confirm')} onsubmit={openChat}>
      <label class="field">
        <span>{t('send-whatsapp-to')}</span>
        <input type="tel" bind:value={to} maxlength="40" autocomplete="off" />
      </label>
      <p class="muted">{t('send-whatsapp-hint')}</p>
    </Form>
  </Dialog>
{/if}
