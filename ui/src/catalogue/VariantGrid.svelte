<script lang="ts">
  import { refusal, Refusal, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import VariantRow from './VariantRow.svelte';
  import { optionsOf } from './variants';

  interface Props {
    variants: Schemas['Product'][];
    reload: () => Promise<void>;
    onedit: (variant: Schemas['Product']) => void;
  }
  let { variants, reload, onedit }: Props = $props();
  const rows = $state<Record<string, { isEdited: () => boolean; save: () => Promise<void> } | undefined>>({});
  const edited = $derived(variants.filter(({ id }) => rows[id]?.isEdited()));

  async function save() {
    try {
      for (const { id, name } of edited) {
        await rows[id]?.save().catch((thrown: unknown) => {
          const { message, code } = refusal(thrown);
          throw new Refusal(t('variants-stopped', { name, why: message }), code);
        });
      }
    } finally {
      await reload();
    }
  }
</script>

<div class="card">
  <Form submit={t('common-save')} done={t('common-saved')} onsubmit={save}>
    <table>
      <thead class="muted small">
        <tr>
          <th>
            {optionsOf(variants)
              .map(({ name }) => name)
              .join(' / ')}
          </th>
          <th class="barcode">{t('import-role-barcode')}</th>
          <th class="number">{t('product-price')}</th>
          <th class="number">{t('catalogue-stock')}</th>
        </tr>
      </thead>
      <tbody>
        {#each variants as variant (variant.id)}
          <VariantRow {variant} onedit={() => onedit(variant)} bind:this={rows[variant.id]} />
        {/each}
      </tbody>
    </table>
    {#snippet others()}
      <p class="grow row muted" role="status">
        {edited.length > 0 ? t('variants-unsaved', { count: edited.length }) : t('variants-grid-hint')}
      </p>
    {/snippet}
  </Form>
</div>

<style>
  .card {
    padding-block: 8px 0;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th {
    padding: 6px 0;
    font-weight: 600;
    text-align: left;
  }
  .barcode {
    width: 28%;
  }
  .number {
    width: 19%;
  }
  .card :global(form > .actions) {
    position: sticky;
    bottom: var(--footer-offset);
    padding: 10px 0;
    border-top: 1px solid var(--line);
    background: var(--surface);
  }
  .card :global(form > .note) {
    scroll-margin-bottom: 90px;
  }
</style>
