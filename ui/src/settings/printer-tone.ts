import type { Schemas } from '../api/client';

export function printerTone(condition: Schemas['Condition'] | null | undefined) {
  if (!condition || condition === 'unknown') return 'plain';
  return condition === 'ready' ? 'good' : condition === 'paper_low' ? 'warn' : 'bad';
}
