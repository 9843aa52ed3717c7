import { api, ask, refusal, type Schemas } from '../api/client';

export const LARGEST_FILE_BYTES = 32 << 20;
const PROGRESS_MS = 300;

export function inBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(';base64,')[1] ?? '');
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** One file on its way into the catalogue: the choices made about it, and what they would do. */
export class Upload {
  roles = $state<Schemas['ColumnRole'][]>();
  prices = $state<'included' | 'excluded'>('included');
  taxPercent = $state('');
  keepStock = $state(false);

  /** The columns as they were first understood. */
  columns = $state.raw<Schemas['ImportColumn'][]>([]);
  preview = $state.raw<Schemas['ImportReport']>();
  result = $state.raw<Schemas['ImportReport']>();
  error = $state('');
  importing = $state(false);
  percent = $state(0);

  readonly #options = $derived<Schemas['ImportOptions']>({
    roles: this.roles && [...this.roles],
    prices_exclude_tax: this.prices === 'excluded',
    tax_percent: this.taxPercent || undefined,
    keep_stock: this.keepStock,
  });
  readonly choices = $derived(JSON.stringify(this.#options));
  #checked = $state('');
  #busy = false;
  /** The preview, or the error, answers the present choices. */
  readonly isCurrent = $derived(this.#checked === this.choices);

  constructor(
    readonly name: string,
    private readonly file: string,
  ) {}

  /** A large file takes seconds, so choices made meanwhile wait for one more round instead of piling up. */
  async check() {
    if (this.#busy) return;
    this.#busy = true;
    while (!this.isCurrent) {
      let asked = this.choices;
      try {
        this.preview = await ask(
          api.POST('/v1/catalogue/preview', { body: { file: this.file, options: this.#options } }),
        );
        this.error = '';
        if (!this.roles) {
          this.columns = this.preview.columns;
          this.roles = this.columns.map(({ role }) => role);
          asked = this.choices;
        }
      } catch (thrown) {
        this.error = refusal(thrown).message;
      }
      this.#checked = asked;
    }
    this.#busy = false;
  }

  retry() {
    [this.#checked, this.error] = ['', ''];
    return this.check();
  }

  ignore(heading: string) {
    this.roles = this.roles?.map((role, at) => (this.columns[at]?.heading === heading ? 'ignored' : role));
  }

  async apply() {
    [this.importing, this.percent] = [true, 0];
    void this.#followProgress();
    try {
      const options = { ...this.#options, previewed_new: this.preview?.added };
      this.result = await ask(api.POST('/v1/catalogue/import', { body: { file: this.file, options } }));
    } catch (thrown) {
      this.error = refusal(thrown).message;
    }
    this.importing = false;
  }

  async #followProgress() {
    while (this.importing) {
      await new Promise((resolve) => setTimeout(resolve, PROGRESS_MS));
      const answer = this.importing && (await ask(api.GET('/v1/catalogue/import')).catch(() => undefined));
      // Until the file has arrived, the answer is still the preview's 100.
      if (answer && answer.percent < 100) this.percent = Math.max(this.percent, answer.percent);
    }
  }
}
