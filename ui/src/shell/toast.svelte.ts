import { refusal } from '../api/client';

const SHOWN_MS = 6_000;

let said = 0;
let timer: ReturnType<typeof setTimeout>;
export const toast = $state({ text: '', tone: 'good' as 'good' | 'bad', count: 0 });

export function say(text: string, tone: 'good' | 'bad' = 'good') {
  Object.assign(toast, { text, tone, count: ++said });
  clearTimeout(timer);
  timer = setTimeout(() => (toast.text = ''), SHOWN_MS);
}

/** Runs a button's action and reports how it went. */
export async function attempt(action: () => Promise<unknown>, done?: string) {
  try {
    await action();
    if (done) say(done);
  } catch (thrown) {
    say(refusal(thrown).message, 'bad');
  }
}
