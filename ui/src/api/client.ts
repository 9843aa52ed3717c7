import createClient from 'openapi-fetch';
import type { components, paths } from '../../generated/schema';
import { language, t } from '../i18n';
import { sendWithApproval } from './approval.svelte';
import { host } from './host';

export type Schemas = components['schemas'];
export type Transaction = Schemas['Transaction'];

/** The backend words its own sentences in the language asked for. */
export function send(request: Request): Promise<Response> {
  request.headers.set('accept-language', language.current);
  return sendWithApproval(request);
}

export const api = createClient<paths>({ baseUrl: host.origin, fetch: send });

export class Refusal extends Error {
  constructor(
    message: string,
    readonly code: string,
    readonly transaction?: Transaction,
  ) {
    super(message);
  }
}

/** The answer's data. Anything else is thrown as a Refusal. */
export async function ask<T>(call: Promise<{ data?: T; error?: Schemas['Error']; response: Response }>): Promise<T> {
  const { data, error, response } = await call.catch(() => {
    throw new Refusal(t('common-no-connection'), 'no_connection');
  });
  if (response.ok) return data as T;
  throw new Refusal(
    error?.error ?? t('common-no-connection'),
    error?.code ?? 'no_connection',
    error?.transaction ?? undefined,
  );
}

export function refusal(thrown: unknown): Refusal {
  return thrown instanceof Refusal ? thrown : new Refusal(String(thrown), 'unexpected');
}

/** A secret is missing from an answer that was lost and had to be asked for again. */
export function shownOnce(secret: string | undefined): string {
  if (!secret) throw new Refusal(t('lost-secret'), 'secret_lost');
  return secret;
}

export function byId(id: string) {
  return { params: { path: { id } } };
}
