const STEPS = 4;

/** Round marks, lowest first, that take in zero and every value. Refunds can take a day below zero. */
export function marksFor(values: number[]): number[] {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const rough = Math.max((high - low) / STEPS, 0.01);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const last = Math.max(Math.ceil(high / step), first + 1);
  return Array.from({ length: last - first + 1 }, (_, at) => (first + at) * step);
}

export function largest<T extends { amount: string }>(figures: T[]): T | undefined {
  return figures.reduce<T | undefined>(
    (best, next) => (best && Number(best.amount) >= Number(next.amount) ? best : next),
    undefined,
  );
}
