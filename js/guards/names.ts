import { BUILTIN_TOOL_NAMES, LEGACY_TOOL_NAME_ALIASES } from '../common/constants.js';

const KNOWN: readonly string[] = [...BUILTIN_TOOL_NAMES, 'StructuredOutput'];

/** @internal A model may still call a tool by an old name. */
export function currentName(name: string): string {
  return Object.hasOwn(LEGACY_TOOL_NAME_ALIASES, name) ? LEGACY_TOOL_NAME_ALIASES[name]! : name;
}

/** @internal A name that no tool has would never match, and so guard nothing. */
export function checkToolName(caller: string, name: string): void {
  if (typeof name !== 'string')
    throw new TypeError(`${caller}: a tool's name must be a string, not ${typeof name}`);
  if (KNOWN.includes(name) || /^mcp__[\w-]+__[\w-]+$/.test(name)) return;
  const plain = (text: string) => text.toLowerCase().replace(/[\s_-]/g, '');
  const meant = KNOWN.find((known) => plain(known) === plain(currentName(name)));
  const hint = meant
    ? `Write "${meant}".`
    : 'Use one of BUILTIN_TOOL_NAMES, or mcp__SERVER__TOOL with only letters, digits, _ and -.';
  throw new TypeError(`${caller}: there is no tool named ${JSON.stringify(name)}. ${hint}`);
}
