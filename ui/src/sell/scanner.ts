/** No hand types this many digits this fast. */
const SHORTEST_CODE = 8;
const LONGEST_GAP_MS = 60;

/**
 * Returns a key handler that gives a barcode when its Enter arrives.
 * Digits are read by physical key, because a scanner types as if the keyboard were American.
 */
export function scanReader(): (event: KeyboardEvent) => string | undefined {
  let digits = '';
  let onlyDigits = true;
  let lastAt = 0;

  return (event) => {
    if (event.key.length > 1 && event.key !== 'Enter') return undefined;
    if (event.timeStamp - lastAt > LONGEST_GAP_MS) [digits, onlyDigits] = ['', true];
    lastAt = event.timeStamp;

    const digit = /^\d$/.exec(event.key)?.[0] ?? (event.key === '*' ? undefined : /^Digit(\d)$/.exec(event.code)?.[1]);
    if (digit && !event.repeat) {
      digits += digit;
      return undefined;
    }
    const code = event.key === 'Enter' && onlyDigits && digits.length >= SHORTEST_CODE ? digits : undefined;
    // Digits at the end of a code with letters in it are not a barcode of their own.
    [digits, onlyDigits] = ['', event.key === 'Enter' || event.key === '*'];
    return code;
  };
}
