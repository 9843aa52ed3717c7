import type { Schemas } from '../api/client';

export const linkTone = ({ state }: Schemas['AuthorityLink']) =>
  ({ up: 'good', checking: 'plain', down: 'warn', credentials_refused: 'bad' })[state];
