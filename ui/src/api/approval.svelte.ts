// When the backend wants a manager, their PIN is asked for and the same request is sent again with it.
import type { components } from '../../generated/schema';
import { sendOnce } from './once.svelte';

interface Pending {
  why: string;
  /** Returns why the PIN was refused, if it was. */
  approve(pin: string): Promise<string | undefined>;
  cancel(): void;
}

export const approval = $state<{ pending?: Pending; sending: boolean }>({ sending: false });

async function forbidden(response: Response): Promise<components['schemas']['Error'] | undefined> {
  return response.status === 403 ? response.clone().json() : undefined;
}

export async function sendWithApproval(request: Request): Promise<Response> {
  const refused = await sendOnce(request.clone());
  const why = await forbidden(refused);
  if (why?.code !== 'manager_required' || request.method === 'GET') return refused;

  approval.pending?.cancel();
  return new Promise((resolve) => {
    function finish(response: Response) {
      approval.pending = undefined;
      resolve(response);
    }
    approval.pending = {
      why: why.error,
      // Once the approved request has left, only its own answer tells what happened.
      cancel: () => approval.sending || finish(refused),
      async approve(pin) {
        const again = request.clone();
        again.headers.set('sello-manager-pin', encodeURIComponent(pin.trim()));
        approval.sending = true;
        const response = await sendOnce(again).finally(() => (approval.sending = false));
        const refusal = await forbidden(response);
        if (!refusal || refusal.code === 'till_locked') finish(response);
        return refusal?.error;
      },
    };
  });
}
