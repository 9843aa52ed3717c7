<script lang="ts">
  import { FileDown, Printer } from '@lucide/svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { isOffice } from '../api/host';
  import type { Remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Loaded from '../kit/Loaded.svelte';
  import { shop } from '../shell/shop.svelte';
  import { attempt } from '../shell/toast.svelte';
  import { download } from './download';
  import Paper from './Paper.svelte';

  interface Props {
    label: string;
    /** For its file, if the paper has no number. */
    name?: string;
    preview: Remote<Schemas['Preview']>;
    job: Schemas['NewJob'];
    pdf: (format: 'pdf' | 'pdf_a4') => Promise<Blob>;
    /** Given where the paper stands for a file, which is then offered in place of the roll's PDF. */
    onxml?: () => unknown;
  }
  let { label, name, preview, job, pdf, onxml }: Props = $props();

  const print = () => attempt(() => ask(api.POST('/v1/print-jobs', { body: job })), t('receipt-sent'));
  const save = (format: 'pdf' | 'pdf_a4') =>
    download(`${name ?? preview.value?.number ?? 'Sello'}${format === 'pdf' ? '' : '-A4'}.pdf`, () => pdf(format));
</script>

<section aria-label={label}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
  <div class="tray" tabindex="0">
    <Loaded from={preview}>{#snippet children(loaded)}<Paper preview={loaded} />{/snippet}</Loaded>
  </div>
  <div class="row">
    {#if shop.status?.printer.condition && !isOffice}
      <button class="button grow" onclick={print}><Printer size={18} />{t('receipt-print')}</button>
    {/if}
    {#if onxml}
      <button class="button grow" onclick={onxml}><FileDown size={18} />{t('receipt-xml')}</button>
    {:else}
      <button class="button grow" onclick={() => save('pdf')}><FileDown size={18} />{t('receipt-pdf')}</button>
    {/if}
    <button class="button grow" onclick={() => save('pdf_a4')}><FileDown size={18} />{t('receipt-a4')}</button>
  </div>
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 8px;
    width: 384px;
    max-width: 100%;
  }
  .tray {
    flex: 1;
    padding: 14px 0;
    overflow-y: auto;
    border-radius: var(--radius);
    background: var(--line);
  }
</style>
