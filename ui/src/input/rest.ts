// WebKitGTK goes on drawing for as long as a text field has the focus, even with a caret that does not blink.

import { on } from 'svelte/events';

const REST_AFTER_MS = 10_000;

let field: HTMLInputElement | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
let isResting = false;

function rest() {
  if (document.activeElement !== field || field.value) return;
  isResting = true;
  field.blur();
}

function restLater() {
  clearTimeout(timer);
  timer = setTimeout(rest, REST_AFTER_MS);
}

function wake() {
  if (isResting && document.activeElement === document.body) field?.focus();
  isResting = false;
  restLater();
}

/** An empty field gives the focus up while nobody is at the till, and takes it back at the first key or tap. */
export function restsWhenIdle(input: HTMLInputElement) {
  field = input;
  restLater();
  const stopListening = on(input, 'focus', restLater);
  return () => {
    [field, isResting] = [undefined, false];
    stopListening();
  };
}

export function watchRest() {
  addEventListener('keydown', wake, true);
  addEventListener('pointerdown', wake, true);
}
