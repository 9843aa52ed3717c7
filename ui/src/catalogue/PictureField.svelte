<script lang="ts">
  import { ImagePlus } from '@lucide/svelte';
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import Photo from '../kit/Photo.svelte';
  import ProductPicture from './ProductPicture.svelte';

  const LARGEST_BYTES = 12 << 20;

  interface Props {
    product?: Schemas['Product'];
    /** What to store in place of its picture. Null removes it, and unset leaves it. */
    file: File | null | undefined;
  }
  let { product, file = $bindable() }: Props = $props();
  let picker: HTMLInputElement;
  let problem = $state('');
  const hasOne = $derived(file === undefined ? Boolean(product?.picture) : file !== null);

  async function problemWith(chosen: File) {
    if (chosen.size > LARGEST_BYTES) return t('catalogue-picture-too-large');
    const bitmap = await createImageBitmap(chosen).catch(() => undefined);
    bitmap?.close();
    return bitmap && /^image\/(png|jpeg)$/.test(chosen.type) ? '' : t('catalogue-picture-unreadable');
  }

  async function take() {
    const chosen = picker.files?.[0];
    picker.value = '';
    if (!chosen) return;
    problem = await problemWith(chosen);
    if (!problem) file = chosen;
  }
</script>

<div class="row">
  <span class="frame muted">
    {#if file}<Photo {file} />{:else if hasOne && product}<ProductPicture {product} />{:else}<ImagePlus
        size={20}
      />{/if}
  </span>
  <button type="button" class="button" onclick={() => picker.click()}>{t('branding-choose')}</button>
  {#if hasOne}
    <button type="button" class="button quiet danger" onclick={() => (file = product?.picture ? null : undefined)}>
      {t('catalogue-picture-remove')}
    </button>
  {/if}
  {#if problem}<p class="note bad small grow" role="alert">{problem}</p>{/if}
  <input hidden type="file" accept="image/png,image/jpeg" bind:this={picker} onchange={take} />
</div>

<style>
  .frame {
    display: grid;
    flex: none;
    grid-template: 100% / 100%;
    place-items: center;
    width: var(--target);
    height: var(--target);
    border-radius: 10px;
    background: var(--sunken);
  }
</style>
