<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import { barcodeSuspects } from '../sales/remedy';
  import { say } from '../shell/toast.svelte';

  /** A shop-wide cause gives each the same reason, so a few tell the story. */
  const LEFT_SHOWN = 3;

  let { rejection }: { rejection: Schemas['SharedRejection'] } = $props();
  const { code, count, message, help } = $derived(rejection);
  const suspects = $derived(barcodeSuspects(rejection));
  const ticks = $state<Record<string, boolean>>({});
  const isWithheld = (id: string) => ticks[id] ?? suspects.length === 1;
  let left = $state<Schemas['Uncorrected'][]>([]);

  async function correctAll() {
    for (const suspect of suspects.filter(({ id }) => isWithheld(id))) await suspect.withhold();
    const resent = await ask(api.POST('/v1/rejections/correct', { body: { code } }));
    left = resent.left;
    if (resent.corrected > 0) say(t('rejections-resent', { count: resent.corrected }));
  }
</script>

<section class="card" aria-label={t('rejections-title', { count, code })}>
  <Form submit={t('rejections-correct-all', { count })} onsubmit={correctAll}>
    <div>
      <h2>{t('rejections-title', { count, code })}</h2>
      <p>{message}</p>
      <p class="muted">{help} {t('rejections-hint')}</p>
    </div>
    {#each suspects as { id, name } (id)}
      <label class="tick">
        <input type="checkbox" bind:checked={() => isWithheld(id), (ticked) => (ticks[id] = ticked)} />
        {t('correct-withhold', { product: name })}
      </label>
    {/each}
    {#each left.slice(0, LEFT_SHOWN) as { number, error } (number)}
      <p class="note bad" role="alert">{number}: {error}</p>
    {/each}
  </Form>
</section>
