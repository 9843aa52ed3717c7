import type { Schemas } from '../api/client';

export const linkTone = ({ state }: Schemas['AuthorityLink']) =>
  ({ up: 'good', checking: 'plain', down: 'warn', credentials_refused: 'bad' })[state];

/** The link then counts as refused, though the authority was never asked. */
export const lacksCertificate = ({ notices }: Schemas['Status']) =>
  notices.some(({ code }) => code === 'certificate_missing');
