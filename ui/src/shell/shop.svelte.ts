// The shop's status, kept current by a long poll.
import { api, ask, refusal, type Refusal, type Schemas } from '../api/client';
import { isOffice, rememberKey } from '../api/host';
import { language, setLanguage } from '../i18n';

const RETRY_MS = 1_500;
/** Folds a burst of changes into one redraw. */
const CALM_MS = 80;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

class Shop {
  status = $state.raw<Schemas['Status']>();
  trouble = $state.raw<Refusal>();
  /** Scans leave it as it is, so that they have nothing loaded again. */
  readonly version = $derived(this.status?.shop_version);
  readonly basketId = $derived(this.status?.basket_id);
  readonly catalogueVersion = $derived(this.status?.catalogue_version);
  readonly chainName = $derived(this.status?.chain_name);
  /** The trusted time in milliseconds, ticking between polls. */
  now = $state(0);
  #offset = 0;
  #language?: Schemas['Language'];

  /** Returns after the first answer, and goes on asking. */
  async start() {
    setInterval(() => (this.now = performance.now() + this.#offset), 1_000);
    await this.refresh();
    void this.#follow();
  }

  async #follow() {
    for (;;) {
      await pause(this.trouble ? RETRY_MS : CALM_MS);
      // Asking again with a bad key would only count as failed logins.
      while (this.trouble?.code === 'unauthorized') await pause(CALM_MS);
      await this.refresh(this.trouble ? undefined : this.status?.version);
    }
  }

  async refresh(after?: number) {
    try {
      this.status = await ask(api.GET('/v1/status', { params: { query: { after } } }));
      this.now = Date.parse(this.status.clock.now);
      this.#offset = this.now - performance.now();
      this.trouble = undefined;
      await this.#speak(this.status.language);
    } catch (thrown) {
      this.trouble = refusal(thrown);
    }
  }

  /** Only a change is followed, so that a second shop can be set up in another language. */
  async #speak(spoken: Schemas['Language']) {
    // At an office, each person has their own.
    if (isOffice || spoken === this.#language) return;
    this.#language = spoken;
    if (spoken === language.current) return;
    await setLanguage(spoken);
    // The status holds sentences in the language before.
    await this.refresh();
  }

  /** Shows the shop that is now behind this till. Nothing of the one before may stay on screen. */
  async enter() {
    location.replace('#/sell');
    if (this.status) location.reload();
    else await this.refresh();
  }

  /** Takes an API key, a one-time token, or a whole sign-in link. */
  async signIn(secret: string) {
    const token = secret.trim().replace(/^.*#token=/, '');
    rememberKey(token.startsWith('fsk_') ? token : (await ask(api.POST('/session', { body: { token } }))).key);
    await this.refresh();
    if (this.trouble) throw this.trouble;
  }
}

export const shop = new Shop();
