<script lang="ts">
  import type { Schemas } from '../api/client';
  import { everyOf } from '../api/enums';
  import { t } from '../i18n';
  import WholeField from '../kit/WholeField.svelte';

  const FLOW_CONTROLS = everyOf<Schemas['FlowControl']>()(['rts_cts', 'xon_xoff', 'none']);

  type Link = Schemas['PrinterLink'];
  let { link = $bindable(), found }: { link: Link; found: Schemas['Found'][] } = $props();

  const blanks: Link[] = [
    { kind: 'network', host: '', port: 9100 },
    { kind: 'usb', vendor_id: 0, product_id: 0 },
    { kind: 'serial', path: '', baud: 38_400, flow_control: 'rts_cts' },
    { kind: 'device', path: '/dev/usb/lp0' },
    { kind: 'spooler', name: '' },
  ];
  const choose = (kind: string) => (link = { ...(blanks.find((blank) => blank.kind === kind) ?? link) });
</script>

<div class="field">
  <span>{t('printer-found')}</span>
  <div class="row wrap">
    {#each found as printer, at (at)}
      <button type="button" class="button" onclick={() => (link = { ...printer.link })}>{printer.label}</button>
    {:else}
      <p class="muted">{t('printer-none-found')}</p>
    {/each}
  </div>
</div>

<div class="fields">
  <label class="field">
    <span>{t('printer-link')}</span>
    <select bind:value={() => link.kind, choose}>
      {#each blanks as { kind } (kind)}<option value={kind}>{t(`printer-kind-${kind}`)}</option>{/each}
    </select>
  </label>
  {#if link.kind === 'network'}
    <label class="field"><span>{t('printer-host')}</span><input bind:value={link.host} required /></label>
    <WholeField label={t('printer-port')} least={1} most={65_535} bind:value={link.port} />
  {:else if link.kind === 'usb'}
    {const usb = $derived(link)}
    {#each ['vendor_id', 'product_id'] as const as id (id)}
      <label class="field">
        <span>{t(`printer-usb-${id}`)}</span>
        <input
          required
          pattern="(0x)?[0-9a-fA-F]{'{1,4}'}"
          value={usb[id].toString(16).padStart(4, '0')}
          onchange={(event) => (usb[id] = parseInt(event.currentTarget.value, 16) || 0)}
        />
      </label>
    {/each}
  {:else if link.kind === 'spooler'}
    <label class="field"><span>{t('printer-queue')}</span><input bind:value={link.name} required /></label>
  {:else}
    <label class="field"><span>{t('printer-path')}</span><input bind:value={link.path} required /></label>
  {/if}
  {#if link.kind === 'serial'}
    <WholeField label={t('printer-baud')} least={300} most={1_000_000} bind:value={link.baud} />
    <label class="field">
      <span>{t('printer-flow-control')}</span>
      <select bind:value={link.flow_control}>
        {#each FLOW_CONTROLS as value (value)}<option {value}>{t(`printer-flow-${value}`)}</option>{/each}
      </select>
    </label>
  {/if}
</div>
