import { api, ask, byId } from '../api/client';
import { onCatalogueChange, remote } from '../api/remote.svelte';
import { shop } from '../shell/shop.svelte';

/** Whether the shop's head office manages what has this id. A shop on its own never asks. */
export function managedByOffice(idOf: () => string | undefined) {
  return remote(async () => {
    const id = idOf();
    if (!id || !shop.chainName) return false;
    return (await ask(api.GET('/v1/office/managed/{id}', byId(id)))).managed;
  }, onCatalogueChange);
}
