// Sends each change under a key of its own. If its answer is lost, whoever asked goes on waiting, and nothing else is
// sent, while the till finds out whether it was recorded.

import type { components } from '../../generated/schema';
import { t } from '../i18n';
import { whileUnderWay } from '../input/gestures';
import { host, pathOf } from './host';

type Sent = components['schemas']['LostAnswer'];
type Fate = 'recorded' | 'unrecorded' | 'untold';

/** These only work something out, or say who is at the till. */
const RECORDS_NOTHING = /\/(tender|refund-quote|preview|whatsapp|till-session)$/;
/** The basket's id is its key, and the Sell screen finds out what became of it. */
const PAYMENT = '/v1/basket/pay';
/** The backend gives a body 30 s to arrive. A request that takes longer still is waited for by asking about it. */
const ANSWER_WAIT_MS = 40_000;
const ASK_AGAIN_MS = 1_000;
/** What is on its way, in case the page is loaded anew. */
const UNANSWERED = 'sello-unanswered';

export const lost = $state<{
  /** How many requests are in doubt. */
  doubts: number;
  /** What became of the last, if finding out took long enough for someone to have given up on it. */
  fate?: Fate;
}>({ doubts: 0 });

let unanswered: Sent[] = JSON.parse(sessionStorage.getItem(UNANSWERED) ?? '[]');

function remember(all: Sent[]) {
  unanswered = all;
  sessionStorage.setItem(UNANSWERED, JSON.stringify(all));
}

const forget = (sent: Sent) => remember(unanswered.filter((other) => other !== sent));
const pause = (ms: number) => new Promise<undefined>((resolve) => setTimeout(resolve, ms));
const refuse = (code: string, error: string) => new Response(JSON.stringify({ code, error }), { status: 503 });

/** Nothing, unless it is Sello's own answer and tells what happened. A proxy answers 502 to 504 in its place. */
async function answerTo(request: Request): Promise<Response | undefined> {
  const whole = host.fetch(request.clone()).then(async (response) => {
    // The window's answers come whole.
    if (host.isDesktop && response.ok) return response;
    const body = await response.clone().text();
    const isLost = response.status >= 502 && !body.includes('"storage_unavailable"');
    return isLost ? undefined : response;
  });
  return Promise.race([whole.catch(() => undefined), pause(ANSWER_WAIT_MS)]);
}

async function askFate(sent: Sent): Promise<Fate | undefined> {
  const answer = await answerTo(
    new Request(`${host.origin}/v1/lost-answers`, { method: 'POST', body: JSON.stringify(sent) }),
  );
  if (!answer || answer.status >= 500) return undefined;
  if (!answer.ok) return 'untold';
  const { recorded }: components['schemas']['Fate'] = await answer.json();
  return recorded ? 'recorded' : 'unrecorded';
}

/** Asks until it is known. With `request`, a recorded one is repeated for its answer. */
async function findOut(sent: Sent, request?: Request): Promise<Response> {
  lost.doubts += 1;
  for (let isLate = !request; ; isLate = true) {
    const fate = await askFate(sent);
    const answer = fate === 'recorded' && request ? await answerTo(request) : undefined;
    if (!fate || (fate === 'recorded' && request && !answer)) {
      await pause(ASK_AGAIN_MS);
      continue;
    }
    lost.doubts -= 1;
    // What it did may itself have ended the right to repeat it, as adding the first manager locks the till.
    const isShutOut = answer?.status === 401 || answer?.status === 403;
    if (isLate || isShutOut) lost.fate = fate;
    return answer && !isShutOut ? answer : refuse(fate, t(`lost-fate-${fate}`));
  }
}

async function sendUnderKey(request: Request, path: string): Promise<Response> {
  const sent = { method: request.method, path, idempotency_key: crypto.getRandomValues(new Uint32Array(4)).join('-') };
  request.headers.set('idempotency-key', sent.idempotency_key);
  lost.fate = undefined;
  remember([...unanswered, sent]);
  const answer = (await answerTo(request)) ?? (await findOut(sent, request));
  forget(sent);
  return answer;
}

export function sendOnce(request: Request): Promise<Response> {
  const path = pathOf(request);
  if (request.method === 'GET' || RECORDS_NOTHING.test(path)) return host.fetch(request);
  if (lost.doubts > 0) return Promise.resolve(refuse('in_doubt', t('lost-finding-out')));
  return whileUnderWay(path.startsWith('/v1/') && path !== PAYMENT ? sendUnderKey(request, path) : host.fetch(request));
}

/** For what was on its way when the page was last closed. `onrecorded` gets the path of each request that counted. */
export function findOutAboutEarlier(onrecorded: (path: string) => unknown) {
  for (const sent of unanswered) {
    void findOut(sent).then(() => {
      forget(sent);
      if (lost.fate === 'recorded') onrecorded(sent.path);
    });
  }
}
