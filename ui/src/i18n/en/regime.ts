export const regime = {};
