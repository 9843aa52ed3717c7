import type { Schemas } from '../api/client';

export const linkTone = ({ state }: Schemas['AuthorityLink']) =>
  ({ up: 'good', checking: 'plain', down: 'warn', credentials_refused: 'bad' })[state];

const NOT_THE_CREDENTIALS = ['certificate_missing', 'access_suspended'] as const;

/** The link also counts as refused with no certificate or no access, which have notices of their own. */
export function linkState({ link, notices }: Pick<Schemas['Status'], 'link' | 'notices'>) {
  const cause = NOT_THE_CREDENTIALS.find((one) => notices.some(({ code }) => code === one));
  return link.state === 'credentials_refused' ? (cause ?? link.state) : link.state;
}
