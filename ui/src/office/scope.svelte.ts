// The one shop that is being looked at, if it is not the whole chain.
import { api } from '../api/client';
import { pathOf } from '../api/host';
import { office } from './client';

const KEY = 'sello-scope';
const NARROWED = /^\/v1\/(analytics(\/\w+)?|transactions|cashiers|retry-queue\/stats|transfers|products)$/;

let shopId = $state(sessionStorage.getItem(KEY) ?? '');

export const scope = {
  /** Empty for all shops. */
  get shopId() {
    return shopId;
  },
  set shopId(id) {
    shopId = id;
    sessionStorage.setItem(KEY, id);
  },
};

/** The till's screens know of no other shop. This is read while they ask, so they load anew when it changes. */
function onRequest({ request }: { request: Request }) {
  if (request.method !== 'GET' || !NARROWED.test(pathOf(request)) || !shopId) return request;
  const url = new URL(request.url);
  url.searchParams.set('shop_id', shopId);
  return new Request(url, request);
}

api.use({ onRequest });
office.use({ onRequest });
