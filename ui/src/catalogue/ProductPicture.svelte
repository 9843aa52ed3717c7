<script lang="ts">
  import type { Schemas } from '../api/client';
  import Photo from '../kit/Photo.svelte';
  import { pictureOf } from './pictures';

  let { product }: { product: Pick<Schemas['Product'], 'id' | 'picture'> } = $props();
  const id = $derived(product.id);
  const version = $derived(product.picture);
</script>

{#if version}
  {#await pictureOf(id, version) then file}
    {#if file}<Photo {file} />{/if}
  {/await}
{/if}
