<script lang="ts">
  import type { Snippet } from 'svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Loaded from '../kit/Loaded.svelte';
  import Notices from './Notices.svelte';
  import RowForm from './RowForm.svelte';
  import Rows from './Rows.svelte';
  import TaxTable from './TaxTable.svelte';

  /** With more to fill in, what is missing comes after it: a first visit should not open on complaints. */
  let { children: more }: { children?: Snippet } = $props();
  const regime = remote(() => ask(api.GET('/v1/regime')));
</script>

{#snippet standing(title: string, notices: Schemas['Notice'][])}
  <div class="card stack">
    <h2>{title}</h2>
    {#if notices.length > 0}<Notices {notices} />{:else}<p class="note good">{t('regime-complete')}</p>{/if}
  </div>
{/snippet}

<Loaded from={regime}>
  {#snippet children({ title, notices, forms, settings, has_tax_table, product_form })}
    {#if !more}{@render standing(title, notices)}{/if}
    {#each forms as form (form.name)}
      {const rows = $derived(settings[form.name] ?? [])}
      <section class="card stack" aria-label={form.title}>
        <div>
          <h2>{form.title}</h2>
          <p class="muted">{form.help}</p>
        </div>
        {#if form.is_list}<Rows {form} {rows} namesProfiles={form.name === product_form} />{:else}<RowForm
            {form}
            row={rows[0]}
          />{/if}
      </section>
    {/each}
    {#if has_tax_table}<TaxTable />{/if}
    {#if more}
      {@render more()}
      {@render standing(title, notices)}
    {/if}
  {/snippet}
</Loaded>
