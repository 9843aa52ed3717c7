<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { stateName } from './state-name';

  let { documents }: { documents: Schemas['Document'][] } = $props();
</script>

<ul class="card flush divided" aria-label={t.documents.title}>
  {#each documents as { id, number, purpose, state, superseded } (id)}
    <li class="row">
      <div class="grow">
        <b class="figure">{number}</b> <span class="muted">· {t.documents.purposes[purpose]}</span>
        <p class="muted small">{stateName(state)}</p>
      </div>
      {#if superseded}<span class="badge plain">{t.documents.superseded}</span>{/if}
    </li>
  {/each}
</ul>
