/** A short statement and the sentence that goes with it. */
export const pair = (first: string, second: string): readonly [string, string] => [first, second];
