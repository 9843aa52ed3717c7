<script lang="ts">
  import { Star } from '@lucide/svelte';
  import { api, ask, Refusal } from '../api/client';
  import { onCatalogueChange, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { onScan } from '../input/scanner';
  import Confirm from '../kit/Confirm.svelte';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { attempt } from '../shell/toast.svelte';
  import MoveButtons from './MoveButtons.svelte';
  import { inTurn, moved } from './order';
  import ProductSearch from './ProductSearch.svelte';

  const MOST = 96;

  const group = $props.id();
  const load = () => ask(api.GET('/v1/favourites'));
  const favourites = remote(load, onCatalogueChange);
  const ids = $derived(favourites.value?.data.map(({ id }) => id) ?? []);
  let chosen = $state('');
  let search = $state<{ enter: (code: string) => Promise<void> }>();
  onScan((code) => void search?.enter(code));

  const queue = inTurn();
  /** It is made to the latest list, so that it undoes no change made elsewhere. */
  const change = (edit: (ids: string[]) => string[]) =>
    queue(async () => {
      const product_ids = edit((await load()).data.map(({ id }) => id));
      if (product_ids.length > MOST) throw new Refusal(t('favourites-full', { most: MOST }), 'invalid');
      await ask(api.PUT('/v1/favourites', { body: { product_ids } }));
      await favourites.reload();
    });

  const changeOne = (id: string, edit: (ids: string[], id: string) => string[]) =>
    attempt(() => change((ids) => edit(ids, id)));
  const without = (ids: string[], id: string) => ids.filter((other) => other !== id);
</script>

<Loaded from={favourites}>
  {#snippet children({ data, arranged })}
    <div class="sides">
      <div class="stack">
        <div class="row tools">
          <MoveButtons
            at={ids.indexOf(chosen)}
            count={ids.length}
            onmove={(move) => changeOne(chosen, (ids, id) => moved(ids, ids.indexOf(id), move))}
          />
          <button class="button" disabled={!ids.includes(chosen)} onclick={() => changeOne(chosen, without)}>
            {t('common-remove')}
          </button>
          <span class="grow"></span>
          {#if arranged}
            <Confirm
              label={t('favourites-reset')}
              question={t('favourites-reset-question')}
              onconfirm={() => change(() => [])}
            />
          {/if}
        </div>
        {#if data.length > 0}
          <fieldset>
            <legend class="muted small">{arranged ? t('favourites-arranged') : t('favourites-best-sellers')}</legend>
            {#each data as { id, name }, at (id)}
              <label>
                <input type="radio" name={group} checked={id === chosen} onchange={() => (chosen = id)} />
                <span class="muted small figure" aria-hidden="true">{at + 1}</span><b>{name}</b>
              </label>
            {/each}
          </fieldset>
        {:else}
          <div class="card"><Empty icon={Star} title={t('favourites-none')} hint={t('favourites-none-hint')} /></div>
        {/if}
      </div>
      <ProductSearch
        label={t('favourites-add')}
        taken={ids}
        most={10}
        browses
        onpick={({ id }) => changeOne((chosen = id), (ids) => [...without(ids, id), id])}
        bind:this={search}
      />
    </div>
  {/snippet}
</Loaded>

<style>
  .sides {
    display: grid;
    grid-template-columns: 1fr 280px;
    gap: 20px;
    align-items: start;
  }
  .tools {
    position: sticky;
    top: -20px;
    z-index: 1;
    flex-wrap: wrap;
    margin-block: -8px;
    padding-block: 8px;
    background: var(--ground);
  }
  fieldset {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(128px, 1fr));
    gap: 8px;
  }
  legend {
    padding: 0 0 8px;
  }
  label {
    position: relative;
    display: grid;
    align-content: start;
    min-height: 80px;
    padding: 8px 12px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
    font-size: 14px;
    line-height: 1.25;
  }
  label input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
    cursor: pointer;
  }
  label:has(:checked) {
    border-color: var(--accent-ink);
    background: var(--accent-soft);
    box-shadow: inset 0 0 0 1px var(--accent-ink);
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--accent-ink);
    outline-offset: 2px;
  }
  @media (max-width: 700px) {
    .sides {
      grid-template-columns: 1fr;
    }
  }
</style>
