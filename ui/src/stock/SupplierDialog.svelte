<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import { draft } from '../kit/draft.svelte';
  import Form from '../kit/Form.svelte';

  interface Props {
    /** Left out for a new one. */
    supplier?: Schemas['Supplier'];
    onsaved?: (supplier: Schemas['Supplier']) => void;
    onclose: () => void;
  }
  let { supplier, onsaved, onclose }: Props = $props();

  const stored = $derived.by(() => {
    const { name = '', tax_id = '', phone = '', email = '', note = '', archived = false } = supplier ?? {};
    return { name, tax_id, phone, email, note, archived };
  });
  const form = draft(() => stored);
  const typed = $derived(form.values ?? stored);

  async function save() {
    const saved = await form.save((body) =>
      ask(
        supplier
          ? api.PATCH('/v1/suppliers/{id}', { ...byId(supplier.id), body })
          : api.POST('/v1/suppliers', { body }),
      ),
    );
    onsaved?.(saved);
    onclose();
  }
</script>

<Dialog title={supplier ? t('supplier') : t('supplier-new')} {onclose}>
  <Form submit={t('common-save')} onsubmit={save}>
    <label class="field">
      <span>{t('common-name')}</span><input bind:value={typed.name} required maxlength="200" />
    </label>
    <div class="fields">
      <label class="field"><span>{t('supplier-tax-id')}</span><input bind:value={typed.tax_id} maxlength="64" /></label>
      <label class="field">
        <span>{t('supplier-phone')}</span><input bind:value={typed.phone} inputmode="tel" maxlength="64" />
      </label>
    </div>
    <label class="field">
      <span>{t('supplier-email')}</span><input bind:value={typed.email} inputmode="email" maxlength="200" />
    </label>
    <label class="field"><span>{t('stock-note')}</span><input bind:value={typed.note} maxlength="500" /></label>
    {#snippet others()}
      {#if supplier}<label class="tick grow">
          <input type="checkbox" bind:checked={typed.archived} />{t('supplier-archived')}
        </label>{/if}
    {/snippet}
  </Form>
</Dialog>
