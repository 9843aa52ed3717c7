<script lang="ts">
  import { Check } from '@lucide/svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { colourOf, COLOURS, shadeOf } from './colours';
  import MoveButtons from './MoveButtons.svelte';
  import { moved } from './order';

  let { categories, onclose }: { categories: Schemas['Category'][]; onclose: () => void } = $props();
  const group = $props.id();
  let order = $state.raw<string[]>([]);
  let colours = $state<Record<string, Schemas['Colour']>>({});
  let chosen = $state<string>();

  /** Lays what was changed here over a list. Each gets its colour by name, so that moving it changes none. */
  function arranged(stored: Schemas['Category'][]) {
    const placeOf = (name: string) => (order.includes(name) ? order.indexOf(name) : order.length);
    return stored
      .map((category, at) => ({
        name: category.name,
        colour: (Object.hasOwn(colours, category.name) && colours[category.name]) || colourOf(category, at),
      }))
      .filter(({ name }) => name)
      .toSorted((one, other) => placeOf(one.name) - placeOf(other.name));
  }
  const shown = $derived(arranged(categories));
  const names = $derived(shown.map(({ name }) => name));
  const at = $derived(Math.max(0, names.indexOf(chosen ?? '')));
  const current = $derived(shown[at]);

  async function save() {
    const { data } = await ask(api.GET('/v1/categories'));
    await ask(api.PUT('/v1/categories', { body: { categories: arranged(data) } }));
    onclose();
  }
</script>

<Dialog title={t('order-categories')} {onclose} wide>
  <Form submit={t('common-save')} done={t('common-saved')} onsubmit={save}>
    <fieldset class="pills">
      <legend class="muted">{t('order-categories-hint')}</legend>
      {#each shown as { name, colour }, place (name)}
        <label class="row" {@attach (pill) => void (place === at && pill.scrollIntoView({ block: 'nearest' }))}>
          <input type="radio" name={group} checked={place === at} onchange={() => (chosen = name)} />
          <i style:background={shadeOf(colour)}></i><span>{name}</span>
        </label>
      {/each}
    </fieldset>
    {#if current}
      <fieldset class="colours">
        <legend><b>{t('order-colour-of', { name: current.name })}</b></legend>
        {#each COLOURS as colour (colour)}
          <label style:background={shadeOf(colour)} title={t(`colour-${colour}`)}>
            <input
              type="radio"
              name="{group}-colour"
              aria-label={t(`colour-${colour}`)}
              checked={colour === current.colour}
              onchange={() => (colours = { ...colours, [current.name]: colour })}
            />
            {#if colour === current.colour}<Check size={22} strokeWidth={3} />{/if}
          </label>
        {/each}
      </fieldset>
    {/if}
    {#snippet others()}
      <div class="row grow">
        <MoveButtons
          {at}
          count={names.length}
          onmove={(move) => ([chosen, order] = [current?.name, moved(names, at, move)])}
        />
      </div>
    {/snippet}
  </Form>
</Dialog>

<style>
  fieldset {
    display: grid;
    gap: 6px;
  }
  legend {
    padding: 0 0 8px;
  }
  .pills {
    grid-template-columns: repeat(auto-fill, minmax(150px, 1fr));
    max-height: 50vh;
    overflow-y: auto;
  }
  .colours {
    grid-template-columns: repeat(auto-fit, minmax(var(--target), 1fr));
  }
  label {
    position: relative;
    min-height: var(--target);
    border-radius: 10px;
    cursor: pointer;
  }
  label input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
    cursor: inherit;
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--ink);
    outline-offset: -2px;
  }
  .pills label {
    padding: 2px 10px;
    border: 1px solid var(--line);
    font-size: 14px;
    font-weight: 600;
    line-height: 1.2;
  }
  .pills label:has(:checked) {
    border-color: var(--accent-ink);
    background: var(--accent-soft);
    box-shadow: inset 0 0 0 1px var(--accent-ink);
  }
  i {
    flex: none;
    width: 14px;
    height: 14px;
    border-radius: 50%;
  }
  .colours label {
    display: grid;
    place-items: center;
    color: #000;
  }
</style>
