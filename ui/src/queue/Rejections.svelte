<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import { onAnyChange } from '../shell/shop.svelte';
  import { say } from '../shell/toast.svelte';

  /** A shop-wide cause gives each the same reason, so a few tell the story. */
  const LEFT_SHOWN = 3;

  const rejections = remote(() => ask(api.GET('/v1/rejections')), onAnyChange);
  const shared = $derived(rejections.value?.data.filter(({ count }) => count > 1) ?? []);
  const left = $state<Record<string, Schemas['Uncorrected'][]>>({});

  async function correctAll(code: string) {
    const resent = await ask(api.POST('/v1/rejections/correct', { body: { code } }));
    left[code] = resent.left;
    if (resent.corrected > 0) say(t.rejections.resent(resent.corrected));
  }
</script>

{#each shared as { code, count, message, help } (code)}
  <section class="card" aria-label={t.rejections.title(count, code)}>
    <Form submit={t.rejections.correctAll(count)} onsubmit={() => correctAll(code)}>
      <div>
        <h2>{t.rejections.title(count, code)}</h2>
        <p>{message}</p>
        <p class="muted">{help} {t.rejections.hint}</p>
      </div>
      {#each left[code]?.slice(0, LEFT_SHOWN) ?? [] as { number, error } (number)}
        <p class="note bad" role="alert">{number}: {error}</p>
      {/each}
    </Form>
  </section>
{/each}
