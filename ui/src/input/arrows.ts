const HEADINGS: Partial<Record<string, [x: number, y: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** A button that is straight ahead wins over a nearer one to the side. */
const SIDEWAYS_COST = 4;

function centreOf(element: Element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** An attachment, with which the arrow keys move among a grid's buttons as they lie on the screen. */
export function arrowKeys(grid: HTMLElement) {
  function move(event: KeyboardEvent) {
    const heading = HEADINGS[event.key];
    if (!heading || !(event.target instanceof Element)) return;
    event.preventDefault();
    const [[right, down], from] = [heading, centreOf(event.target)];
    const [nearest] = [...grid.querySelectorAll<HTMLElement>('button:enabled')]
      .map((button) => {
        const [x, y] = [centreOf(button).x - from.x, centreOf(button).y - from.y];
        return { button, ahead: x * right + y * down, aside: Math.abs(x * down + y * right) * SIDEWAYS_COST };
      })
      .filter(({ ahead }) => ahead > 1)
      .toSorted((one, other) => one.ahead + one.aside - other.ahead - other.aside);
    nearest?.button.focus();
  }
  grid.addEventListener('keydown', move);
  return () => grid.removeEventListener('keydown', move);
}
