<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';

  /** One request and what came back, folded under its title. */
  let { title, exchange }: { title: string; exchange: Schemas['Transcript'] } = $props();
  const { status_code, error } = $derived(exchange);
  const result = $derived(error ?? (status_code ? `HTTP ${status_code}` : t('timeline-no-answer')));

  const message = (start: string, headers: string[][], body?: string | null) =>
    [start, ...headers.map((header) => header.join(': ')), '', body ?? ''].join('\n').trim();
</script>

<details>
  <summary>{title} <span class="muted small">{result}</span></summary>
  <pre>{message(`${exchange.method} ${exchange.url}`, exchange.request_headers, exchange.request_body)}</pre>
  <pre>{message(result, exchange.response_headers, exchange.response_body)}</pre>
</details>

<style>
  summary {
    color: var(--accent-ink);
  }
  pre {
    margin-bottom: 8px;
    padding: 10px;
    border-radius: 8px;
    background: var(--sunken);
  }
</style>
