import { api, ask, refusal, type Schemas } from '../api/client';
import { isOffice } from '../api/host';

const PROGRESS_MS = 300;

export const needsRate = ({ code }: Schemas['ImportProblem']) => code === 'several_taxes' || code === 'no_tax_rate';

/** One file on its way into the catalogue: the choices made about it, and what they would do. */
export class Upload {
  roles = $state<Schemas['ColumnRole'][]>();
  prices = $state<'included' | 'excluded'>('included');
  taxPercent = $state('');
  keepStock = $state(false);
  skipBadRows = $state(false);
  mends = $state.raw<Schemas['Mend'][]>([]);
  rates = $state.raw<Schemas['RowRate'][]>([]);
  /** The roles that were asked about, and that no column has. */
  declined = $state.raw<Schemas['ColumnRole'][]>([]);

  /** The columns as they were first understood. */
  columns = $state.raw<Schemas['ImportColumn'][]>([]);
  /** Only the first preview has them, since any roles that are sent answer them. */
  questions = $state.raw<Schemas['ImportQuestion'][]>([]);
  preview = $state.raw<Schemas['ImportReport']>();
  result = $state.raw<Schemas['ImportReport']>();
  error = $state('');
  importing = $state(false);
  percent = $state(0);

  readonly #options = $derived<Schemas['ImportOptions']>({
    roles: this.roles && [...this.roles],
    prices_exclude_tax: this.prices === 'excluded',
    tax_percent: this.taxPercent || undefined,
    keep_stock: this.keepStock || isOffice,
    skip_bad_rows: this.skipBadRows,
    mends: this.mends,
    rates: this.rates,
  });
  readonly choices = $derived(JSON.stringify([this.#options, this.declined]));
  readonly hasOpenQuestion = $derived(this.questions.some((question) => !this.#isAnswered(question)));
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
          ({ columns: this.columns, questions: this.questions } = this.preview);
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

  chosenFor({ choices }: Schemas['ImportQuestion']) {
    return choices.find((choice) =>
      choice.roles.some(({ column, role }) => column === choice.column && this.roles?.[column] === role),
    );
  }

  /** Without a choice, none of the columns is taken. */
  answer({ role, choices }: Schemas['ImportQuestion'], choice?: Schemas['ImportChoice']) {
    const offered = choices.flatMap(({ roles }) => roles);
    this.roles = this.roles?.map((old, at) => {
      const taken = choice?.roles.find(({ column }) => column === at)?.role;
      return taken ?? (offered.some((other) => other.column === at && other.role === old) ? 'ignored' : old);
    });
    this.declined = [...this.declined.filter((other) => other !== role), ...(choice ? [] : [role])];
  }

  mend(row: number, column: number, text: string) {
    this.mends = [...this.mends.filter((mend) => mend.row !== row || mend.column !== column), { row, column, text }];
  }

  setRate(rows: number[], tax_percent: string) {
    const others = this.rates.filter(({ row }) => !rows.includes(row));
    this.rates = [...others, ...(tax_percent ? rows.map((row) => ({ row, tax_percent })) : [])];
  }

  undoMends() {
    [this.mends, this.rates] = [[], []];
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

  #isAnswered(question: Schemas['ImportQuestion']) {
    const { is_open, role } = question;
    return !is_open || this.declined.includes(role) || this.roles?.includes(role) || this.chosenFor(question);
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
