// Our own words quote no value, but an error from the CLI or from an MCP server may.
import type { DiagnosisProblem } from './index.js';

const SECRET_NAME = /key|token|secret|passw|credential|auth|cookie|headers$|^url$/i;
const SECRET_FORM = /\bsk-ant-[\w-]+|(?<=:\/\/)[^\s/@]+(?=@)/g;
/** Anything shorter may well be an ordinary word. */
const SHORTEST = 8;
const MAX_DEPTH = 8;

/** Takes out of the problems any secret that `configs` hold. */
export function redact(problems: DiagnosisProblem[], configs: unknown[]): DiagnosisProblem[] {
  const secrets = [...new Set(secretsIn(configs, false, 0))]
    .filter((secret) => secret.length >= SHORTEST)
    .sort((a, b) => b.length - a.length);
  const clean = (text: string): string =>
    secrets
      .reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), text)
      .replace(SECRET_FORM, '[redacted]');
  return problems.map((problem) => ({ ...problem, reason: clean(problem.reason) }));
}

function secretsIn(value: unknown, isSecret: boolean, depth: number): string[] {
  // A server may echo just the token of `Bearer TOKEN`, or of `?key=TOKEN`.
  if (typeof value === 'string') return isSecret ? [value, value.split(/[ =]/).at(-1)!] : [];
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return [];
  const isServer = 'command' in value;
  return Object.entries(value).flatMap(([name, item]) => {
    if (name === 'instance' || name === 'sessionStore') return [];
    const holdsSecrets = SECRET_NAME.test(name) || (isServer && (name === 'env' || name === 'args'));
    return secretsIn(item, isSecret || holdsSecrets, depth + 1);
  });
}
