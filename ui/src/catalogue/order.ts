export const MOVES = ['first', 'earlier', 'later', 'last'] as const;
export type Move = (typeof MOVES)[number];

export const canMove = (at: number, count: number, move: Move) =>
  at >= 0 && (move === 'first' || move === 'earlier' ? at > 0 : at < count - 1);

export function moved<T>(list: T[], at: number, move: Move): T[] {
  const item = list[at];
  if (item === undefined || !canMove(at, list.length, move)) return list;
  const to = { first: 0, earlier: at - 1, later: at + 1, last: list.length - 1 }[move];
  return list.toSpliced(at, 1).toSpliced(to, 0, item);
}

/** Runs each change after the one before, so that each starts from the list that the last one left. */
export function inTurn() {
  let last: Promise<unknown> = Promise.resolve();
  return (change: () => Promise<unknown>) => (last = last.then(change, change));
}
