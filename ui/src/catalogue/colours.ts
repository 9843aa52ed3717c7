import type { Schemas } from '../api/client';
import { everyOf } from '../api/enums';

type Colour = Schemas['Colour'];

export const COLOURS = everyOf<Colour>()([
  'red',
  'orange',
  'yellow',
  'lime',
  'green',
  'teal',
  'blue',
  'indigo',
  'purple',
  'pink',
  'brown',
  'grey',
]);

/** For marks and tints in both schemes, never for text. */
const SHADES: Record<Colour, string> = {
  red: '#e5484d',
  orange: '#ef7d1a',
  yellow: '#dfb400',
  lime: '#84b826',
  green: '#2f9e5f',
  teal: '#12a5a5',
  blue: '#2f8fe8',
  indigo: '#6366e0',
  purple: '#a259d0',
  pink: '#e563a8',
  brown: '#a1714b',
  grey: '#8b8b93',
};

/** Goes round the colours in strides, so that neighbours differ. */
const STRIDE = 5;

export const shadeOf = (colour: Colour) => SHADES[colour];

/** A category that was given none gets one by its place in the list. */
export const colourOf = (category: Pick<Schemas['Category'], 'colour'>, index: number): Colour =>
  category.colour ?? COLOURS[(1 + Math.max(index, 0) * STRIDE) % COLOURS.length] ?? 'grey';

/** As CSS takes it. */
export const categoryColour = (category: Pick<Schemas['Category'], 'colour'>, index: number) =>
  shadeOf(colourOf(category, index));
