// Writes the types by which the compiler checks each call of `t` against the English messages.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messagesOf } from './messages.js';

const plain = [];
const withVariables = [];
for (const [id, variables] of messagesOf('en')) {
  const fields = [...variables].map(([name, type]) => `'${name}': ${type}`);
  if (fields.length === 0) plain.push(`  | '${id}'`);
  else withVariables.push(`  '${id}': { ${fields.join('; ')} };`);
}

const declaration = `// Made from locales/en/screens by \`npm run types\`.

export type PlainMessageId =
${plain.join('\n')};

export interface MessageVariables {
${withVariables.join('\n')}
}
`;

const folder = join(import.meta.dirname, '../generated');
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, 'messages.d.ts'), declaration);
