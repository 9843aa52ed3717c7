<script lang="ts">
  import type { Snippet } from 'svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { say } from '../shell/toast.svelte';

  interface Props {
    title: string;
    count: number;
    body: Schemas['BulkChange'];
    onclose: () => void;
    children: Snippet;
  }
  let { title, count, body, onclose, children }: Props = $props();

  async function apply() {
    const { products } = await ask(api.PATCH('/v1/products', { body }));
    say(t('catalogue-groups-changed', { count: products }));
    onclose();
  }
</script>

<Dialog {title} {onclose}>
  <Form submit={t('catalogue-groups-apply', { count })} onsubmit={apply}>{@render children()}</Form>
</Dialog>
