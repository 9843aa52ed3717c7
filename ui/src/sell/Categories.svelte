<script lang="ts">
  import { LayoutGrid, Star } from '@lucide/svelte';
  import { categoryColour } from '../catalogue/colours';
  import { t } from '../i18n';
  import { arrowKeys } from '../input/arrows';
  import Dialog from '../kit/Dialog.svelte';
  import { partsOf } from '../kit/times';
  import { takeScan } from './entry';
  import type { Page, Shelf } from './shelf.svelte';
  import { till } from './till.svelte';

  let { shelf }: { shelf: Shelf } = $props();
  let isChoosing = $state(false);
  /** How many categories have room in the two rows. */
  let fitting = $state(Infinity);

  const categories = $derived(
    shelf.categories
      .map((category, at) => ({ name: category.name, colour: categoryColour(category, at) }))
      .filter(({ name }) => name),
  );
  const chosen = $derived(typeof shelf.page === 'object' ? shelf.page.category : undefined);
  const chosenOutOfSight = $derived(categories.slice(fitting).find(({ name }) => name === chosen));

  function measure(rows: HTMLElement) {
    void [categories, shelf.hasFavourites, t('sell-all')];
    const count = () => {
      const chips = [...rows.querySelectorAll<HTMLElement>('.category')];
      fitting = chips.filter((chip) => chip.offsetTop < rows.clientHeight).length;
    };
    const observer = new ResizeObserver(() => requestAnimationFrame(count));
    for (const element of [rows, ...rows.children]) observer.observe(element);
    count();
    return () => observer.disconnect();
  }

  function turnTo(page: Page) {
    const { times } = partsOf(till.entry);
    [till.entry, isChoosing] = [times ? `${times}*` : '', false];
    shelf.turnTo(page);
  }

  function onscan(code: string) {
    isChoosing = false;
    takeScan(code);
  }
</script>

{#if categories.length > 1 || shelf.hasFavourites}
  <div class="pages" role="group" aria-label={t('sell-categories')}>
    <div class="rows" {@attach measure}>
      {#if shelf.hasFavourites}
        <button class="button" aria-pressed={shelf.page === 'favourites'} onclick={() => turnTo('favourites')}>
          <Star size={15} />{t('sell-favourites')}
        </button>
      {/if}
      <button class="button" aria-pressed={shelf.page === 'all'} onclick={() => turnTo('all')}>{t('sell-all')}</button>
      {#each categories as { name, colour }, at (name)}
        <button
          class="button category"
          style:--colour={colour}
          style:visibility={at < fitting ? undefined : 'hidden'}
          aria-pressed={name === chosen}
          onclick={() => turnTo({ category: name })}
        >
          <span>{name}</span>
        </button>
      {/each}
    </div>
    {#if fitting < categories.length}
      <button
        class="button rest"
        aria-haspopup="dialog"
        aria-pressed={chosenOutOfSight !== undefined}
        onclick={() => (isChoosing = true)}
      >
        <LayoutGrid size={20} />{t('sell-all-categories')}
      </button>
    {/if}
  </div>
  {#if chosenOutOfSight}<h2 class="row category" style:--colour={chosenOutOfSight.colour}>{chosen}</h2>{/if}
{/if}

{#if isChoosing}
  <Dialog title={t('sell-all-categories')} onclose={() => (isChoosing = false)} {onscan} wide>
    <ul {@attach arrowKeys}>
      {#each categories as { name, colour } (name)}
        <li>
          <button
            class="button category"
            style:--colour={colour}
            aria-pressed={name === chosen}
            onclick={() => turnTo({ category: name })}
          >
            {name}
          </button>
        </li>
      {/each}
    </ul>
  </Dialog>
{/if}

<style>
  .pages {
    display: flex;
    flex: none;
    gap: 6px;
  }
  .rows {
    position: relative;
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 6px;
    max-height: 94px;
    overflow: hidden;
  }
  .button {
    gap: 6px;
    max-width: 100%;
    padding: 0 12px;
    font-size: 14px;
    outline-offset: -2px;
  }
  .rows .button {
    border-radius: 99px;
  }
  .rows span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .category::before {
    flex: none;
    width: 10px;
    height: 10px;
    border-radius: 50%;
    background: var(--colour);
    content: '';
  }
  .rest {
    flex-direction: column;
    width: 88px;
    padding: 0 4px;
    font-size: 13px;
    line-height: 1.2;
    white-space: normal;
  }
  h2 {
    margin-bottom: -6px;
    font-size: 15px;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(156px, 1fr));
    gap: 6px;
  }
  li .button {
    justify-content: start;
    width: 100%;
    height: 100%;
    min-height: 52px;
    padding: 4px 10px;
    line-height: 1.2;
    text-align: left;
    white-space: normal;
    overflow-wrap: anywhere;
  }
  li .button[aria-pressed='false'] {
    background: color-mix(in srgb, var(--colour) 12%, var(--surface));
  }
</style>
