// Runs inside the window.
const find = (selector) => document.querySelector(selector);
const lines = () => document.querySelectorAll('button.line').length;
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
const press = (key) => find('.search input').dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));

const until = (holds) =>
  new Promise((done) => {
    const look = () => holds() && done(watcher.disconnect());
    const watcher = new MutationObserver(look);
    watcher.observe(document, { subtree: true, childList: true, attributes: true });
    look();
  });

/** A message that is posted during a frame arrives once that frame has been drawn. */
const drawn = () =>
  new Promise((done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = done;
    requestAnimationFrame(() => port2.postMessage(null));
  });

async function time(act, isShown) {
  // People do not act in step with the frames.
  await pause(80 + Math.random() * 17);
  const start = performance.now();
  act();
  await until(isShown);
  document.body.getBoundingClientRect();
  const laidOut = performance.now();
  await drawn();
  // WebKit's clock counts whole milliseconds, and their difference may be off by a hair.
  return [laidOut - start, performance.now() - start].map(Math.round);
}

globalThis.bench = {
  shown: (selector) =>
    until(() => find(selector))
      .then(drawn)
      .then(() => true),
  scan(code) {
    const before = lines();
    return time(
      () => [...code, 'Enter'].forEach(press),
      () => lines() > before,
    );
  },
  search: (value) =>
    time(
      () => Object.assign(find('.search input'), { value }).dispatchEvent(new Event('input', { bubbles: true })),
      () => find('.shelf ul')?.dataset.search === value,
    ),
  async emptyBasket() {
    for (let left = lines(); left > 0; left--) {
      // The same key again at once would count as the tail of a double press.
      ['ArrowDown', 'Delete'].forEach(press);
      await until(() => lines() < left);
    }
  },
};
