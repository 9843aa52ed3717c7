// Days are “2027-01-31” in the shop's time zone. They are reckoned in UTC, where no clock change can move one.

export const PRESETS = ['today', 'week', 'thirty', 'month', 'last_month', 'year'] as const;
export type Preset = (typeof PRESETS)[number];
export interface Period {
  from: string;
  to: string;
}

export const partsOf = (day: string) => day.split('-').map(Number) as [year: number, month: number, day: number];
/** A month or a day out of range runs over into its neighbour. */
export const dayOf = (year: number, month: number, day: number) =>
  new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10);
export const daysIn = (year: number, month: number) => partsOf(dayOf(year, month + 1, 0))[2];

export function dayAt(time: number, timeZone: string | undefined): string {
  const parts = new Intl.DateTimeFormat('en', {
    timeZone,
    year: 'numeric',
    month: 'numeric',
    day: 'numeric',
  }).formatToParts(time);
  const part = (wanted: string) => Number(parts.find(({ type }) => type === wanted)?.value);
  return dayOf(part('year'), part('month'), part('day'));
}

export function periodOf(preset: Preset, today: string): Period {
  const [year, month, day] = partsOf(today);
  const from = {
    today,
    week: dayOf(year, month, day - 6),
    thirty: dayOf(year, month, day - 29),
    month: dayOf(year, month, 1),
    last_month: dayOf(year, month - 1, 1),
    year: dayOf(year, 1, 1),
  }[preset];
  return { from, to: preset === 'last_month' ? dayOf(year, month, 0) : today };
}
