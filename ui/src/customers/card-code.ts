/** The gift card's code that was typed or scanned, if that is what it is. */
export const cardCodeIn = (text: string) => /^98\d{18}$/.exec(text.replace(/[\s-]/g, ''))?.[0];
