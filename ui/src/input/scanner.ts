// Tells a scanner from a hand by its speed. A scan is taken back out of whatever field it landed in, and given to the
// dialog or screen in front. A field with `data-scans` keeps it, and with `data-scans="enter"` gets its Enter too.

import { onDestroy } from 'svelte';

/** No hand keeps this up from key to key. */
const MACHINE_PACE_MS = 30;
/** Nor this, for as long as a barcode, which a wireless scanner may need. */
const LONGEST_GAP_MS = 70;
const SHORTEST_BARCODE = 8;
/** A hand can roll over fewer keys than this at a machine's pace, at the end of a number. */
const SURE_KEYS = 4;
/** A scanner may stall for this long in a code. A hand that was silent for this long is not in the middle of a number. */
const PAUSE_MS = 300;

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

interface Burst {
  text: string;
  /** Read by physical key, because a scanner types as if the keyboard were American. Unset once another key comes. */
  digits: string | undefined;
  gaps: number[];
  followsPause: boolean;
  /** The field that had the focus, and what it held. */
  before?: { field: Field; value: string };
}

const takers: ((code: string) => void)[] = [];
let burst: Burst | undefined;
let lastAt = -Infinity;

/** For as long as the calling component lives, and none that was made later takes them. */
export function onScan(take: (code: string) => void) {
  takers.push(take);
  onDestroy(() => takers.splice(takers.indexOf(take), 1));
}

const isMachine = ({ gaps }: Burst) =>
  gaps.reduce((sum, gap) => sum + Math.min(gap, LONGEST_GAP_MS), 0) <= MACHINE_PACE_MS * gaps.length;

const goesOn = (burst: Burst, gap: number) =>
  gap <= LONGEST_GAP_MS || (gap <= PAUSE_MS && burst.text.length >= SURE_KEYS && isMachine(burst));

const isScan = (burst: Burst) =>
  burst.text.length >= SHORTEST_BARCODE || (isMachine(burst) && (burst.text.length >= SURE_KEYS || burst.followsPause));

function focusedField(): Field | undefined {
  const field = document.activeElement;
  return field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement || field instanceof HTMLSelectElement
    ? field
    : undefined;
}

/** As if it had been typed. */
export function fill(field: Field, value: string) {
  if (field.value === value) return;
  field.value = value;
  field.dispatchEvent(new Event(field instanceof HTMLSelectElement ? 'change' : 'input', { bubbles: true }));
}

function deliver({ text, digits, before }: Burst, enter: KeyboardEvent) {
  const code = digits ?? text;
  const wanted = before?.field.dataset.scans;
  if (before) fill(before.field, wanted === undefined ? before.value : code);
  if (wanted === 'enter') return;
  enter.preventDefault();
  enter.stopImmediatePropagation();
  if (wanted === undefined) takers.at(-1)?.(code);
}

function onKeyDown(event: KeyboardEvent) {
  const { key, code, timeStamp } = event;
  if (key === 'Shift' || key === 'AltGraph') return;
  const gap = timeStamp - lastAt;
  const running = burst && goesOn(burst, gap) ? burst : undefined;
  running?.gaps.push(gap);
  burst = undefined;
  if (key === 'Enter' && running && isScan(running)) deliver(running, event);
  // The next code may follow at once.
  lastAt = key.length === 1 ? timeStamp : -Infinity;
  if (key.length !== 1 || event.repeat || event.metaKey || event.ctrlKey !== event.altKey) return;

  const field = focusedField();
  burst = running ?? {
    text: '',
    digits: '',
    gaps: [],
    followsPause: gap > PAUSE_MS,
    before: field && { field, value: field.value },
  };
  const digit = /^\d$/.exec(key)?.[0] ?? (key === '*' ? undefined : /^Digit(\d)$/.exec(code)?.[1]);
  burst.text += key;
  burst.digits = burst.digits === undefined || digit === undefined ? undefined : burst.digits + digit;
  // The first key can move the focus into a field, as any does on the Sell screen.
  const typed = burst.text.slice(0, -1);
  if (field && field !== burst.before?.field && field.value.endsWith(typed))
    burst.before = { field, value: field.value.slice(0, field.value.length - typed.length) };
}

export const watchScanner = () => addEventListener('keydown', onKeyDown, true);
