import { api, ask, byId, type Schemas } from '../../api/client';
import { sum } from '../amounts';
import { Intake } from '../intake.svelte';
import type { NamedGoods } from '../unrecorded.svelte';

/** The scans of one product that followed each other on this device, as on one shelf. */
export class Run {
  here = $state('0');
  /** With those of other shelves and devices. */
  counted = $state('0');

  constructor(readonly product: Schemas['Goods']) {}

  note({ added, counted }: Schemas['AddedCount']) {
    [this.here, this.counted] = [sum(this.here, added), counted];
  }
}

/** What one device counts. It only ever adds, so that it undoes nobody else's count. */
export class Tally {
  run = $state.raw<Run>();
  readonly intake: Intake;

  constructor(private readonly id: string) {
    this.intake = new Intake(id, async (goods) => {
      const count = await this.#add(goods);
      const run = this.run?.product.id === count.product.id ? this.run : new Run(count.product);
      run.note(count);
      this.run = run;
      return { product: run.product, setQuantity: (here) => this.#correct(run, here) };
    });
  }

  /** Says how many there really are on the shelf of that run. */
  correct(run: Run, here: string) {
    return this.intake.inTurn(() => this.#correct(run, here));
  }

  /** After a recount, the shelf's figure is no longer a part of the total. */
  endRun = () => void (this.run = this.intake.latest = undefined);

  async #correct(run: Run, here: string) {
    run.note(await this.#add({ product_id: run.product.id, quantity: sum(here, run.here, -1) }));
  }

  #add(body: NamedGoods) {
    return ask(api.POST('/v1/stocktakes/{id}/counts', { ...byId(this.id), body }));
  }
}
