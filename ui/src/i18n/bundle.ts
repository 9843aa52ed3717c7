import { FluentBundle, FluentNumber, FluentResource, type FluentVariable } from '@fluent/bundle';

export type Variables = Record<string, string | number>;

/** `sources` are the texts of one language's .ftl files. */
export function bundleOf(locale: string, sources: string[]): FluentBundle {
  // Isolation marks would end up in file names, and every language here runs from left to right.
  const bundle = new FluentBundle(locale, { useIsolating: false });
  for (const source of sources) bundle.addResource(new FluentResource(source));
  return bundle;
}

/** Many numbers name a row or a version, so thousands are grouped only where a message asks with `useGrouping`. */
const ungrouped = (value: number) => new FluentNumber(value, { useGrouping: false });

/** Nothing, if the bundle has no such message. */
export function render(bundle: FluentBundle, id: string, variables: Variables = {}): string | undefined {
  const pattern = bundle.getMessage(id)?.value;
  if (!pattern) return undefined;
  const values: Record<string, FluentVariable> = {};
  for (const [name, value] of Object.entries(variables)) {
    values[name] = typeof value === 'number' ? ungrouped(value) : value;
  }
  // Given a list for its errors, Fluent shows a variable's name in place of a bad value and does not throw.
  const errors: Error[] = [];
  const text = bundle.formatPattern(pattern, values, errors);
  for (const error of errors) console.error(id, error);
  return text;
}
