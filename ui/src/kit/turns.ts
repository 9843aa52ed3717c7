export type InTurn = <T>(action: () => Promise<T>) => Promise<T>;

/** Runs actions one after another, so that quick scans land in the order they were made. */
export function turns(): InTurn {
  let last: Promise<unknown> = Promise.resolve();
  return (action) => {
    const result = last.then(action);
    last = result.catch(() => undefined);
    return result;
  };
}
