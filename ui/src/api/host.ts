// The two places the UI runs: the desktop window, and a browser in front of `sello serve`.
import { invoke, isTauri } from '@tauri-apps/api/core';

const KEY = 'sello-key';

interface Host {
  isDesktop: boolean;
  origin: string;
  fetch(request: Request): Promise<Response>;
  /** Returns where the file went, if that is known. */
  save(name: string, file: Blob): Promise<string | undefined>;
  openDisplay(): Promise<unknown>;
  toggleFullScreen(): Promise<unknown>;
  /** Says whether it opened. */
  openWhatsApp(url: string): Promise<boolean>;
}

const desktop: Host = {
  isDesktop: true,
  origin: 'http://window.invalid',
  async fetch(request) {
    const { pathname, search } = new URL(request.url);
    const call = {
      method: request.method,
      path: pathname + search,
      headers: [...request.headers],
      body: await request.text(),
    };
    // Two bytes of status, then the body.
    const answer = new Uint8Array(await invoke<ArrayBuffer>('api', call));
    const status = new DataView(answer.buffer).getUint16(0);
    return new Response(answer.length > 2 ? answer.subarray(2) : null, { status });
  },
  openDisplay: () => invoke('open_display'),
  toggleFullScreen: () => invoke('toggle_full_screen'),
  openWhatsApp: (url) =>
    invoke('open_whatsapp', { url }).then(
      () => true,
      () => false,
    ),
  async save(name, file) {
    return invoke<string>('save_file', await file.arrayBuffer(), { headers: { name } });
  },
};

const browser: Host = {
  isDesktop: false,
  origin: location.origin,
  fetch(request) {
    const key = localStorage.getItem(KEY);
    if (key) request.headers.set('authorization', `Bearer ${encodeURIComponent(key)}`);
    return fetch(request);
  },
  openDisplay: () => Promise.resolve(open('/#/display', 'sello-display', 'popup,width=900,height=600')),
  toggleFullScreen: () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  openWhatsApp(url) {
    // With `noopener`, a window that was blocked could not be told from one that opened.
    const chat = open(url, '_blank');
    if (chat) chat.opener = null;
    return Promise.resolve(chat !== null);
  },
  save(name, file) {
    const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(file), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    return Promise.resolve(undefined);
  },
};

export const host = isTauri() ? desktop : browser;

/** The page is a head office's, which has the till's components but no counter, stock or paper. */
export const isOffice = 'office' in document.documentElement.dataset;

export function rememberKey(key: string) {
  localStorage.setItem(KEY, key);
}

export const forgetKey = () => localStorage.removeItem(KEY);
export const hasKey = () => localStorage.getItem(KEY) !== null;

export const pathOf = (request: Request) => new URL(request.url).pathname;
