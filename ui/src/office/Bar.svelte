<script lang="ts">
  import { lost } from '../api/once.svelte';
  import { language, LANGUAGES, setLanguage, t } from '../i18n';
  import { shop } from '../shell/shop.svelte';
  import type { ChainShop } from './client';
  import { scope } from './scope.svelte';

  /** `shops` are those that the screen can be narrowed to. */
  let { person, shops }: { person: string; shops: ChainShop[] } = $props();
</script>

<header class="row wrap">
  <div class="grow">
    <b>{shop.status?.shop_name}</b>
    <p class="muted small">{person}</p>
  </div>
  {#if shops.length > 1}
    <select class="scope" aria-label={t('chain-shop')} bind:value={scope.shopId}>
      <option value="">{t('office-all-shops')}</option>
      {#each shops as { id, name } (id)}<option value={id}>{name}</option>{/each}
    </select>
  {/if}
  <select aria-label={t('setup-step-language')} bind:value={() => language.current, setLanguage}>
    {#each LANGUAGES as { code, name } (code)}<option value={code} lang={code}>{name}</option>{/each}
  </select>
</header>
{#if shop.trouble}<p class="note bad" role="status">{shop.trouble.message}</p>{/if}
{#if lost.fate}<p class="note warn" role="status">{t(`lost-fate-${lost.fate}`)}</p>{/if}

<style>
  header {
    flex: none;
    padding: 6px 20px;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
    line-height: 1.25;
  }
  select {
    width: 190px;
  }
  .scope {
    width: 260px;
  }
  .note {
    border-radius: 0;
  }
</style>
