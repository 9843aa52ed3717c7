<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Loaded from '../kit/Loaded.svelte';
  import { onAnyChange } from '../shell/shop.svelte';
  import Notices from './Notices.svelte';
  import RowForm from './RowForm.svelte';
  import Rows from './Rows.svelte';

  const regime = remote(() => ask(api.GET('/v1/regime')), onAnyChange);
</script>

<Loaded from={regime}>
  {#snippet children({ title, notices, forms, settings })}
    <div class="card stack">
      <h2>{title}</h2>
      {#if notices.length > 0}<Notices {notices} />{:else}<p class="note good">{t.regime.complete}</p>{/if}
    </div>
    {#each forms as form (form.name)}
      {const rows = $derived(settings[form.name] ?? [])}
      <section class="card stack" aria-label={form.title}>
        <div>
          <h2>{form.title}</h2>
          <p class="muted">{form.help}</p>
        </div>
        {#if form.is_list}<Rows {form} {rows} />{:else}<RowForm {form} row={rows[0]} />{/if}
      </section>
    {/each}
  {/snippet}
</Loaded>
