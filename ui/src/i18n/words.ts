/** A short statement and the sentence that goes with it. */
export const pair = (first: string, second: string): readonly [string, string] => [first, second];

/** The message for a key that the API types as any text, if there is one. */
export const wordsFor = (messages: Record<string, string>, key: string): string | undefined => messages[key];
