import type { Env } from '../native/cli-folders.js';

type Carrier = Record<string, string>;

/** What every 1.x copy of `@opentelemetry/api` in a process shares. */
interface Registered {
  context?: { active(): unknown };
  propagation?: { inject(context: unknown, carrier: Carrier, write: typeof setter): void };
}

const registry = Symbol.for('opentelemetry.js.api.1');
const setter = { set: (carrier: Carrier, key: string, value: string): void => void (carrier[key] = value) };

/** The caller's OpenTelemetry context as headers, if the app has set tracing up. Nothing is loaded for it. */
export function traceHeaders(): Carrier | undefined {
  const { context, propagation } = (globalThis as { [registry]?: Registered })[registry] ?? {};
  if (!context || !propagation) return undefined;
  const carrier: Carrier = {};
  propagation.inject(context.active(), carrier, setter);
  return carrier;
}

/** The variables that put a turn in a trace, as a launch with `env` would have them now. Empty ones mean none. */
export function traceEnv(headers: Carrier | undefined, env: Env | undefined): Record<string, string> {
  const valueOf = (name: string): string | undefined => {
    const current = headers?.[name.toLowerCase()];
    if (env) return env[name] ?? current;
    return headers?.traceparent && name !== 'BAGGAGE' ? current : (current ?? process.env[name]);
  };
  return Object.fromEntries(
    ['TRACEPARENT', 'TRACESTATE', 'BAGGAGE'].map((name) => [name, valueOf(name) ?? '']),
  );
}
