// Reads the screens' .ftl files, for the tools that declare and check their messages.

import { Identifier, Message, parse, VariableReference, Visitor } from '@fluent/syntax';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const LOCALES = join(import.meta.dirname, '../../locales');
const PLURAL_CATEGORIES = ['zero', 'one', 'two', 'few', 'many', 'other'];

/** The type of a variable that is only shown. */
export const SHOWN = 'string | number';

/** Works out each variable's TypeScript type from what a message does with it. */
class VariableTypes extends Visitor {
  /** @type {Map<string, string>} */
  types = new Map();

  /** @param {VariableReference} variable */
  visitVariableReference({ id }) {
    if (!this.types.has(id.name)) this.types.set(id.name, SHOWN);
  }

  /** @param {import('@fluent/syntax').FunctionReference} call */
  visitFunctionReference(call) {
    if (call.id.name !== 'NUMBER') throw new Error(`The screens have no function ${call.id.name}.`);
    const [argument] = call.arguments.positional;
    if (argument instanceof VariableReference) this.types.set(argument.id.name, 'number');
  }

  /** @param {import('@fluent/syntax').SelectExpression} select */
  visitSelectExpression(select) {
    this.genericVisit(select);
    if (!(select.selector instanceof VariableReference)) return;
    const words = select.variants.flatMap(({ key }) => (key instanceof Identifier ? [key.name] : []));
    const isPlural = words.every((word) => PLURAL_CATEGORIES.includes(word));
    const literals = words.toSorted().map((word) => `'${word}'`);
    this.types.set(select.selector.id.name, isPlural ? 'number' : literals.join(' | '));
  }

  /** @param {import('@fluent/syntax').MessageReference} reference */
  visitMessageReference({ id }) {
    throw new Error(`The reference to ${id.name} would hide its variables. Write the sentence out.`);
  }

  /** @param {import('@fluent/syntax').TermReference} reference */
  visitTermReference({ id }) {
    throw new Error(`The screens have no terms. Write -${id.name} out.`);
  }
}

export const languages = () =>
  readdirSync(LOCALES, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name);

/**
 * The text of each of a language's files.
 * @param {string} language
 */
export function sourcesOf(language) {
  const folder = join(LOCALES, language, 'screens');
  const files = readdirSync(folder).filter((file) => file.endsWith('.ftl'));
  return files.toSorted().map((file) => readFileSync(join(folder, file), 'utf8'));
}

/**
 * Each message's id, with the type of each of its variables.
 * @param {string} language
 */
export function messagesOf(language) {
  /** @type {Map<string, Map<string, string>>} */
  const messages = new Map();
  for (const entry of sourcesOf(language).flatMap((source) => parse(source, {}).body)) {
    if (entry.type === 'Junk') throw new Error(`${language}: this is not Fluent:\n${entry.content}`);
    if (!(entry instanceof Message)) continue;
    const id = entry.id.name;
    if (messages.has(id)) throw new Error(`${language}: ${id} is defined twice.`);
    if (entry.attributes.length > 0) throw new Error(`${language}: ${id} has an attribute, which no screen can show.`);
    const variables = new VariableTypes();
    variables.visit(entry);
    messages.set(id, variables.types);
  }
  return messages;
}
