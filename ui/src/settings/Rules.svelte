<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { draft } from '../kit/draft.svelte';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import NumberField from '../kit/NumberField.svelte';

  const GUARDABLE = [
    'more_at_override',
    'item_renamed',
    'open_item',
    'line_removed',
    'basket_cleared',
    'part_returned',
    'drawer_overdrawn',
  ] as const;

  const loaded = remote(() => ask(api.GET('/v1/till-rules')));

  const form = draft(
    () =>
      loaded.value && {
        discount_limit_percent: String(loaded.value.discount_limit_percent),
        idle: String(loaded.value.idle_lock_s),
        cash_rounding: String(loaded.value.cash_rounding),
      },
  );
  const guards = draft(
    () =>
      loaded.value &&
      Object.fromEntries(GUARDABLE.map((kind) => [kind, loaded.value?.needs_manager?.includes(kind) ?? false])),
  );

  const save = () =>
    form.save(({ idle, ...decimals }) =>
      guards.save((ticked) => {
        const body: Schemas['TillRulesChange'] = {
          ...decimals,
          idle_lock_s: idle ? Number(idle) : undefined,
          needs_manager: Object.keys(ticked).length > 0 ? GUARDABLE.filter((kind) => guards.values?.[kind]) : undefined,
        };
        return ask(api.PATCH('/v1/till-rules', { body }));
      }),
    );
</script>

<Loaded from={loaded}>
  <div class="card">
    <Form submit={t('common-save')} done={t('common-saved')} onsubmit={save}>
      {#if form.values && guards.values}
        <NumberField
          label={t('rules-field-discount')}
          hint={t('rules-field-discount-hint')}
          kind="rate"
          required
          bind:value={form.values.discount_limit_percent}
        />
        <fieldset>
          <legend><b>{t('rules-guards')}</b></legend>
          <p class="muted small">{t('rules-guards-hint')}</p>
          {#each GUARDABLE as kind (kind)}
            <label class="tick">
              <input type="checkbox" bind:checked={guards.values[kind]} />{t(`rules-guarded-${kind}`)}
            </label>
          {/each}
        </fieldset>
        <NumberField
          label={t('rules-field-idle')}
          hint={t('rules-field-idle-hint')}
          kind="seconds"
          bounds={{ decimals: 0, most: 86_400 }}
          required
          bind:value={form.values.idle}
        />
        <NumberField
          label={t('rules-field-rounding')}
          hint={t('rules-field-rounding-hint')}
          kind="money"
          bounds={{ usual: 1 }}
          required
          bind:value={form.values.cash_rounding}
        />
      {/if}
    </Form>
  </div>
</Loaded>
