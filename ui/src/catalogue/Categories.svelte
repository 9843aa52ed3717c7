<script lang="ts">
  import { Palette, Tags } from '@lucide/svelte';
  import type { Schemas } from '../api/client';
  import type { Remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import BulkDialog from './BulkDialog.svelte';
  import BulkProfile from './BulkProfile.svelte';
  import CategoryOrder from './CategoryOrder.svelte';
  import { categoryColour } from './colours';

  const PAGE_ROWS = 50;

  let { categories, profiles }: { categories: Remote<{ data: Schemas['Category'][] }>; profiles?: string[] } = $props();
  const listId = $props.id();
  let renaming = $state.raw<Schemas['Category']>();
  let name = $state('');
  let ordering = $state(false);
  let offset = $state(0);
</script>

<Loaded from={categories}>
  {#snippet children({ data })}
    {#if data.some(({ name }) => name)}
      <div class="row">
        <p class="grow muted">{t('order-categories-intro')}</p>
        <button class="button" onclick={() => (ordering = true)}><Palette size={18} />{t('order-categories')}</button>
      </div>
    {/if}
    <ul class="card flush divided">
      {#each data.slice(offset, offset + PAGE_ROWS) as category (category.name)}
        {const title = $derived(category.name || t('catalogue-no-category'))}
        <li class="row">
          <i style:background={category.name && categoryColour(category, data.indexOf(category))}></i>
          <div class="grow">
            <b>{title}</b>
            <p class="muted small">{t('catalogue-products', { count: category.products })}</p>
          </div>
          {#if profiles}<BulkProfile
              name={title}
              count={category.products}
              those={{ in_category: category.name }}
              {profiles}
            />{/if}
          <button class="button" onclick={() => ([renaming, name] = [category, category.name])}>
            {t('catalogue-groups-rename')}
          </button>
        </li>
      {:else}
        <li>
          <Empty
            icon={Tags}
            title={t('catalogue-groups-no-categories')}
            hint={t('catalogue-groups-no-categories-hint')}
          />
        </li>
      {/each}
    </ul>
    <Pager list={{ total: data.length, limit: PAGE_ROWS }} bind:offset />
    {#if ordering}<CategoryOrder categories={data} onclose={() => (ordering = false)} />{/if}
    {#if renaming}
      {const others = $derived(data.map((other) => other.name).filter((other) => other && other !== renaming?.name))}
      <BulkDialog
        title={renaming.name || t('catalogue-no-category')}
        count={renaming.products}
        body={{ in_category: renaming.name, category: name }}
        onclose={() => (renaming = undefined)}
      >
        <label class="field">
          <span>{t('catalogue-groups-new-name')}</span><input
            bind:value={name}
            list={listId}
            required
            maxlength="200"
          />
        </label>
        <datalist id={listId}>
          {#each others as other (other)}<option value={other}></option>{/each}
        </datalist>
        {const merges = $derived(others.includes(name.trim()))}
        <p class={merges ? 'note warn' : 'muted'} role="status">
          {merges ? t('catalogue-groups-merges', { name: name.trim() }) : t('catalogue-groups-rename-hint')}
        </p>
      </BulkDialog>
    {/if}
  {/snippet}
</Loaded>

<style>
  i {
    flex: none;
    width: 14px;
    height: 14px;
    margin-right: 6px;
    border-radius: 50%;
  }
</style>
