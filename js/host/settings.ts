// Checks what the app gives the host, and fills in the defaults.
import type { Options, PermissionResult } from '../../index.js';
import { checkUpdates } from './grants.js';
import { MAX_MS } from './signal.js';
import type { HostOptions } from './types.js';

const NUMBERS = {
  maxRunning: 16,
  maxQueued: 1000,
  idleMs: 30_000,
  backgroundMs: 3_600_000,
  keepTokensMs: 60_000,
  takeoverMs: 15_000,
};
/** The host sets these for each process, or could not keep its promises with them. */
const RESERVED = [
  'abortController',
  'continue',
  'forkSession',
  'persistSession',
  'resume',
  'resumeSessionAt',
  'sessionId',
  'sessionStore',
  'sessionStoreFlush',
] as const;
const MAX_ID_LENGTH = 1024;
/** The Messages API takes no larger request. */
const MAX_JSON_BYTES = 32 << 20;

export type Settings = typeof NUMBERS & {
  options(conversationId: string): Promise<Options>;
  needsApproval: NonNullable<HostOptions['needsApproval']>;
};

export function settingsOf(given: HostOptions): Settings {
  const {
    dir,
    redis,
    prefix,
    options = (): Options => ({}),
    needsApproval = () => false,
    ...rest
  } = given ?? {};
  if (
    redis === undefined ? typeof dir !== 'string' || dir === '' || prefix !== undefined : dir !== undefined
  ) {
    throw new TypeError(
      'createHost() takes either dir, a folder, or redis, a client, with an optional prefix',
    );
  }
  for (const [name, value] of Object.entries({ options, needsApproval })) {
    if (typeof value !== 'function') throw new TypeError(`createHost(): ${name} must be a function`);
  }
  const numbers = { ...NUMBERS };
  for (const [name, value] of Object.entries(rest) as [keyof typeof NUMBERS, number | undefined][]) {
    // To ignore a misspelt `needsApproval` would be to drop a guard.
    if (!Object.hasOwn(NUMBERS, name)) throw new TypeError(`createHost() has no option ${name}`);
    const needsOne = name === 'maxQueued' || name === 'takeoverMs' || (name === 'maxRunning' && !redis);
    numbers[name] = checkNumber(name, value ?? NUMBERS[name], needsOne ? 1 : 0);
  }
  return { ...numbers, needsApproval, options: async (id) => checkOptions(await options(id)) };
}

function checkOptions(options: Options): Options {
  if (!isRecord(options)) throw new TypeError("The host's options function must return an object");
  const reserved = RESERVED.find((name) => options[name] !== undefined);
  if (reserved) throw new TypeError(`A host manages its own sessions, so its options can't have ${reserved}`);
  return options;
}

export function checkNumber(name: string, value: number, least: number): number {
  if (Number.isInteger(value) && value >= least && value <= MAX_MS) return value;
  throw new TypeError(`${name} must be a whole number from ${least} to ${MAX_MS}`);
}

export function checkId(name: string, id: string): string {
  if (typeof id === 'string' && id !== '' && id.length <= MAX_ID_LENGTH) return id;
  throw new TypeError(`${name} must be a string of 1 to ${MAX_ID_LENGTH} characters`);
}

export function checkPrompt<Prompt>(prompt: Prompt): Prompt {
  const isBlock = (block: unknown): boolean => isRecord(block) && typeof block.type === 'string';
  const isBlocks = Array.isArray(prompt) && prompt.length > 0 && prompt.every(isBlock);
  if (isBlocks || (typeof prompt === 'string' && prompt.trim() !== '')) return copy('A prompt', prompt);
  throw new TypeError('A prompt must be a string that is not blank, or an array of content blocks');
}

/** An answer may be acted on days later, so its mistakes must show now. */
export function checkAnswer(answer: PermissionResult): PermissionResult {
  const fields: Record<string, (value: unknown) => boolean> = {
    behavior: (value) => value === 'allow' || (value === 'deny' && 'message' in answer),
    toolUseID: isString,
    decisionClassification: isString,
    ...(answer?.behavior === 'allow'
      ? {
          updatedInput: isRecord,
          updatedPermissions: (value) => Array.isArray(value) && value.every(isUpdate),
        }
      : { message: isString, interrupt: (value) => typeof value === 'boolean' }),
  };
  const stored = isRecord(answer) ? copy('An answer', answer) : undefined;
  const bad = stored?.behavior
    ? Object.entries(stored).find(
        ([name, value]) => !Object.hasOwn(fields, name) || !fields[name]!(value),
      )?.[0]
    : 'behavior';
  if (bad === undefined) {
    if (stored?.behavior === 'allow') checkUpdates(stored.updatedPermissions ?? []);
    return stored!;
  }
  throw new TypeError(
    "An answer must be { behavior: 'allow', updatedInput?, updatedPermissions? } or " +
      `{ behavior: 'deny', message, interrupt? }: check its ${bad}`,
  );
}

function isUpdate(update: unknown): boolean {
  if (!isRecord(update) || !isString(update.type) || !isString(update.destination)) return false;
  const { mode, rules, behavior, directories } = update;
  if (update.type === 'setMode') return isString(mode);
  if (rules === undefined) return Array.isArray(directories) && directories.every(isString);
  const isRule = (rule: unknown): boolean =>
    isRecord(rule) && isString(rule.toolName) && isString(rule.ruleContent ?? '');
  return ['allow', 'deny', 'ask'].includes(behavior as string) && Array.isArray(rules) && rules.every(isRule);
}

/** As it will be stored, whatever the caller does to it afterwards. */
function copy<T>(name: string, value: T): T {
  const json = JSON.stringify(value);
  if (Buffer.byteLength(json) > MAX_JSON_BYTES)
    throw new RangeError(`${name} may have at most 32 MiB as JSON`);
  return JSON.parse(json);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isString(value: unknown): boolean {
  return typeof value === 'string';
}
