/** Counts the changes made on this screen. Its lists follow this and not every sale, as they may be very long. */
export const edits = $state({ count: 0 });

export async function edited<T>(saving: Promise<T>): Promise<T> {
  const saved = await saving;
  edits.count += 1;
  return saved;
}
