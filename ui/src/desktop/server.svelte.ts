import { api, ask } from '../api/client';
import { host } from '../api/host';

/** `url` is set while this window is a till of a shop on another machine. */
export const server = $state<{ url?: string }>({});

export async function loadServer() {
  if (host.isDesktop) server.url = (await ask(api.GET('/desktop/server'))).url ?? undefined;
}

/** The ledger is on this machine, so its listener, master key and restore are this window's business. */
export const holdsLedger = () => host.isDesktop && !server.url;
