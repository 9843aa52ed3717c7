// Drops the tail of a gesture: the second half of a double tap, a second Enter, a key that is held down.
// A press is a tail if it repeats the last one, in the same place or on the same key, before the screen has come to rest.

/** A slow double tap, and too short to have read anything new. */
const REST_MS = 450;
/** How far a finger wanders between two taps. */
const WANDER_PX = 28;
const ACTING_KEY = /^(Enter|Escape|Delete|F\d+| )$/;
const MODIFIER = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|NumLock)$/;
const TEXT_FIELD = 'input:not([type=checkbox], [type=radio], [type=file]), textarea';

let lastKey: string | undefined;
let lastTap: { x: number; y: number; target: Element; group?: string } | undefined;
let isTapIgnored = false;
let stirredAt = 0;
let underWay = 0;

/** Says that something has appeared, gone or moved. */
export const stir = () => void (stirredAt = performance.now());

/** The screen is not at rest until this has ended. */
export async function whileUnderWay<T>(work: Promise<T>): Promise<T> {
  underWay += 1;
  try {
    return await work;
  } finally {
    underWay -= 1;
    stir();
  }
}

export const isUnderWay = () => underWay > 0;

const isAtRest = (event: Event) => underWay === 0 && event.timeStamp - stirredAt > REST_MS;

function drop(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onPointerDown(event: PointerEvent) {
  const { clientX: x, clientY: y, target } = event;
  if (!(target instanceof Element)) return;
  // Where each tap counts, as on a keypad, the controls share a `data-each-tap`.
  const group = target.closest<HTMLElement>('[data-each-tap]')?.dataset.eachTap;
  const selectsText = target === lastTap?.target && !target.closest('button, a, label, summary, input');
  const isMeant =
    (group !== undefined && group === lastTap?.group) || selectsText || target.matches(`${TEXT_FIELD}, select`);
  const isSamePlace = lastTap !== undefined && Math.hypot(x - lastTap.x, y - lastTap.y) < WANDER_PX;
  isTapIgnored = isSamePlace && !isMeant && !isAtRest(event);
  if (isTapIgnored) return;
  lastKey = undefined;
  lastTap = { x, y, target, group };
  stir();
}

function editsText({ key, target }: KeyboardEvent) {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) || !target.matches(TEXT_FIELD))
    return false;
  return key === ' ' || (key === 'Delete' && target.value !== '') || (key === 'Enter' && target.matches('textarea'));
}

function onKeyDown(event: KeyboardEvent) {
  isTapIgnored = false;
  if (MODIFIER.test(event.key)) return;
  const acts = ACTING_KEY.test(event.key) && !editsText(event);
  if (acts && (event.repeat || (event.key === lastKey && !isAtRest(event)))) return drop(event);
  lastKey = acts ? event.key : undefined;
  lastTap = undefined;
  stir();
}

/** Pasted or dictated text comes with no key, and ends a gesture too. */
function onInput(event: Event) {
  if (event instanceof InputEvent && event.data) lastKey = lastTap = undefined;
}

/** A tapped button leaves the focus where it was, so what is typed next arrives, and Enter does not press it again. */
function keepFocus(event: Event) {
  if (event.target instanceof Element && event.target.closest('button')) event.preventDefault();
}

export function watchGestures() {
  addEventListener('mousedown', keepFocus);
  addEventListener('pointerdown', onPointerDown, true);
  addEventListener('keydown', onKeyDown, true);
  for (const type of ['mousedown', 'click']) addEventListener(type, (event) => isTapIgnored && drop(event), true);
  addEventListener('input', onInput, true);
  addEventListener('hashchange', stir);
}
