<script lang="ts">
  import { ArrowLeft, Layers, Plus } from '@lucide/svelte';
  import { api, ask, byId, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { onScan } from '../input/scanner';
  import { badScan } from '../input/sounds';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { say } from '../shell/toast.svelte';
  import VariantGrid from './VariantGrid.svelte';
  import VariantOptions from './VariantOptions.svelte';
  import { shortName, variantsOf } from './variants';

  let { id, onedit }: { id: string; onedit: (product: Schemas['Product']) => void } = $props();
  let making = $state(false);

  const family = remote(async () => {
    const [parent, live, archived] = await Promise.all([
      ask(api.GET('/v1/products/{id}', byId(id))),
      variantsOf(id),
      variantsOf(id, true),
    ]);
    return { parent, live, archived };
  });

  // Looking the code up would leave the grid, and lose what is not saved.
  onScan(() => {
    badScan();
    say(t('variants-stray-scan'), 'bad');
  });
</script>

<div class="row">
  <a class="button icon" href="#/catalogue" aria-label={t('import-back')}><ArrowLeft size={20} /></a>
  <h1 class="grow">{family.value?.parent.name ?? t('variants-title')}</h1>
  {#if family.value}
    {const { parent, live } = $derived(family.value)}
    <button class="button" onclick={() => onedit(parent)}>{t('catalogue-edit-title')}</button>
    <button
      class={['button', live.length === 0 && 'primary']}
      disabled={parent.managed}
      onclick={() => (making = true)}
    >
      <Plus size={18} />{t('variants-add')}
    </button>
  {/if}
</div>

<Loaded from={family}>
  {#snippet children({ parent, live, archived })}
    {#if live.length > 0}
      <VariantGrid variants={live} reload={family.reload} {onedit} />
    {:else}
      <div class="card"><Empty icon={Layers} title={t('variants-none')} hint={t('variants-none-hint')} /></div>
    {/if}
    {#if archived.length > 0}
      <h2>{t('catalogue-archived')}</h2>
      <div class="row wrap">
        {#each archived as variant (variant.id)}
          <button class="button" onclick={() => onedit(variant)}>{shortName(variant)}</button>
        {/each}
      </div>
    {/if}
    {#if making}
      <VariantOptions
        {parent}
        variants={[...live, ...archived]}
        onmade={family.reload}
        onclose={() => (making = false)}
      />
    {/if}
  {/snippet}
</Loaded>
