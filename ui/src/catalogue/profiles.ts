import type { Schemas } from '../api/client';

/** The names of the shop's tax profiles, or nothing where the regime has no use for them. */
export function profilesOf({ product_form, forms, settings }: Schemas['Regime']): string[] | undefined {
  const form = forms.find(({ name }) => name === product_form);
  const naming = form?.fields[0];
  return naming && (settings[form.name] ?? []).flatMap((row) => row[naming.name] ?? []);
}

/** A product may name its profile in another letter case, or without its accents. */
export const profileNamed = (profiles: string[], name: string) =>
  profiles.find((profile) => profile === name) ??
  profiles.find((profile) => profile.localeCompare(name, 'en', { sensitivity: 'base' }) === 0);
