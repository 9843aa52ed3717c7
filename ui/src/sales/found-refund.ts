import { api, ask, byId } from '../api/client';
import { go } from '../shell/route.svelte';
import { attempt } from '../shell/toast.svelte';

/** If a request whose answer was lost made a refund, shows that, with what the customer is owed. */
export const showFoundRefund = (path: string) =>
  attempt(async () => {
    const id = /^\/v1\/transactions\/(.+)\/refunds$/.exec(path)?.[1];
    const refund = id && (await ask(api.GET('/v1/transactions/{id}', byId(id)))).refunds.at(-1);
    if (refund) go(`sales/${refund}`);
  });
