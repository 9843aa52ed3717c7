<script lang="ts">
  import { Plus, X } from '@lucide/svelte';
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { draft } from '../kit/draft.svelte';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { inWords, layoutsOf, MOST_LAYOUTS } from './scale-layouts';
  import ScalePresets from './ScalePresets.svelte';
  import ScalePreview from './ScalePreview.svelte';

  const rules = remote(() => ask(api.GET('/v1/till-rules')));
  const form = draft(() => rules.value && { layouts: layoutsOf(rules.value) });
  const layouts = $derived(form.values?.layouts ?? []);
  const isUnsaved = $derived(rules.value && layouts.join() !== layoutsOf(rules.value).join());
  let adding = $state(false);

  const set = (layouts: string[]) => (form.values = { layouts });

  // The prefixes would apply again once the last layout is removed.
  const save = () =>
    form
      .save(async ({ layouts: scale_layouts }) => {
        if (!scale_layouts) return;
        await ask(api.PATCH('/v1/till-rules', { body: { scale_layouts, weight_prefixes: [], price_prefixes: [] } }));
      })
      .then(rules.reload);
</script>

<Loaded from={rules}>
  <ScalePreview {layouts} />
  <div class="card">
    <Form submit={t('common-save')} done={t('common-saved')} onsubmit={save}>
      <div class="row">
        <h2 class="grow">{t('scales-layouts')}</h2>
        <button type="button" class="button" disabled={layouts.length >= MOST_LAYOUTS} onclick={() => (adding = true)}>
          <Plus size={18} />{t('scales-add')}
        </button>
      </div>
      <p class="muted small">{t('scales-letters')}</p>
      <ul class="stack">
        {#each layouts as layout, at (at)}
          {const words = $derived(inWords(layout))}
          <li class="row">
            <input
              aria-label={t('scales-layout', { place: at + 1 })}
              aria-invalid={!words}
              autocomplete="off"
              spellcheck="false"
              maxlength="13"
              bind:value={() => layout, (typed) => set(layouts.with(at, typed.trim().toUpperCase()))}
            />
            <p class={['grow small', !words && 'note bad']}>{words ?? t('scales-not-a-layout')}</p>
            <button
              type="button"
              class="button quiet icon"
              aria-label={t('scales-remove', { layout })}
              onclick={() => set(layouts.toSpliced(at, 1))}
            >
              <X size={18} />
            </button>
          </li>
        {:else}
          <li class="muted">{t('scales-none')}</li>
        {/each}
      </ul>
      {#snippet others()}
        {#if isUnsaved}<p class="grow row muted">{t('scales-unsaved')}</p>{/if}
      {/snippet}
    </Form>
  </div>
</Loaded>

{#if adding}
  <ScalePresets {layouts} onpick={set} onclose={() => (adding = false)} />
{/if}

<style>
  ul {
    gap: 6px;
  }
  li.row > input {
    flex: none;
    width: 160px;
    margin-right: 4px;
    font-family: var(--mono);
  }
</style>
