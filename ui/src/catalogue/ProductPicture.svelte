<script lang="ts" module>
  import { api, ask, byId, type Schemas } from '../api/client';

  const MOST_KEPT = 400;

  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- Nothing is drawn from it but through a promise.
  const kept = new Map<string, Promise<string | undefined>>();

  /** Asks once for each version, and again after a failure. */
  function sourceOf(id: string, version: string) {
    const key = `${id} ${version}`;
    const source =
      kept.get(key) ??
      ask(api.GET('/v1/products/{id}/picture', byId(id))).then(
        ({ jpeg }) => `data:image/jpeg;base64,${jpeg}`,
        () => void kept.delete(key),
      );
    kept.delete(key);
    kept.set(key, source);
    const [oldest] = kept.keys();
    if (oldest && kept.size > MOST_KEPT) kept.delete(oldest);
    return source;
  }
</script>

<script lang="ts">
  /** It fills the box that it is put in. The product's name is always beside it, so it has no words of its own. */
  let { product }: { product: Pick<Schemas['Product'], 'id' | 'picture'> } = $props();
  const id = $derived(product.id);
  const version = $derived(product.picture);
</script>

{#if version}
  {#await sourceOf(id, version) then src}
    {#if src}<img {src} alt="" draggable="false" />{/if}
  {/await}
{/if}

<style>
  img {
    display: block;
    width: 100%;
    height: 100%;
    border-radius: inherit;
    object-fit: cover;
  }
</style>
