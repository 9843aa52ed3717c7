// Fails when a language's messages differ from the English in ids or variables, or when no screen shows a message.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { languages, messagesOf, SHOWN } from './messages.js';

const SCREENS = join(import.meta.dirname, '../src');
const QUOTED_ID = /'([a-z][\w-]*)'/g;
/** Such as `method-${method}`. */
const BUILT_ID = /`([a-z][\w-]*-\$\{[^`]*)`/g;
const PLACEHOLDER = /\$\{[^}]*\}/;

const english = messagesOf('en');

/** @param {Map<string, string>} variables */
function namesOf(variables) {
  const names = [...variables.keys()].map((name) => `$${name}`);
  return names.toSorted().join(', ') || 'no variables';
}

/** @param {string} language */
function* differencesIn(language) {
  const messages = messagesOf(language);
  for (const id of english.keys()) {
    if (!messages.has(id)) yield `${language}: ${id} is missing.`;
  }
  for (const [id, variables] of messages) {
    const expected = english.get(id);
    if (!expected) {
      yield `${language}: ${id} is not an English message.`;
    } else if (namesOf(variables) !== namesOf(expected)) {
      yield `${language}: ${id} has ${namesOf(variables)}, but the English has ${namesOf(expected)}.`;
    } else {
      for (const [name, type] of variables) {
        if (type === SHOWN || type === expected.get(name)) continue;
        yield `${language}: ${id} takes $${name} as ${type}, but the English takes it as ${expected.get(name)}.`;
      }
    }
  }
}

/** A placeholder in a built id stands for one word without hyphens, such as `queue_full`. */
function* unusedMessages() {
  const files = readdirSync(SCREENS, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /\.(ts|svelte)$/.test(file),
  );
  const source = files.map((file) => readFileSync(join(SCREENS, file), 'utf8')).join('\n');
  const quoted = new Set(Array.from(source.matchAll(QUOTED_ID), ([, id]) => id));
  const built = Array.from(source.matchAll(BUILT_ID), ([, template = '']) => template.split(PLACEHOLDER))
    .filter((parts) => parts.every((part) => /^[\w-]*$/.test(part)))
    .map((parts) => new RegExp(`^${parts.join('\\w+')}$`));
  for (const id of english.keys()) {
    if (!quoted.has(id) && !built.some((pattern) => pattern.test(id))) yield `No screen shows ${id}.`;
  }
}

const faults = [...languages().flatMap((language) => [...differencesIn(language)]), ...unusedMessages()];
for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exitCode = 1;
