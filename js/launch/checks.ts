// The doors other than a launch's `options`. Each checks as a launch does, and refuses what it can't apply.
import type { ClaimOptions, McpServerConfig } from '../../index.js';
import { plainCopy } from '../common/plain-copy.js';
import { native } from '../native/addon.js';
import { AppObjects } from './objects.js';
import { report } from './warnings.js';

function check<Checked>(name: 'settings' | 'servers' | 'options', value: unknown): Checked {
  const { json, warnings } = native.checkLater(name, new AppObjects({ [name]: value }).open);
  for (const warning of warnings) report(warning);
  return JSON.parse(json);
}

/** Gives the settings to send for those of `applyFlagSettings()`. */
export function checkSettings<Settings extends object>(settings: Settings): Settings {
  return check('settings', settings);
}

/** Gives the servers to use for those of `setMcpServers()`. */
export function checkServers(servers: Record<string, McpServerConfig>): Record<string, McpServerConfig> {
  return { ...servers, ...check<object>('servers', servers) };
}

/** Gives the options to claim a spare with. */
export function checkClaim(options: ClaimOptions): ClaimOptions {
  const { settings, agents } = check<Partial<ClaimOptions>>('options', options);
  return { ...plainCopy(options), settings, agents };
}

/** Throws if `params` has an option among its keys, or a misspelling of one that is `known`. */
export function checkParams(caller: string, params: unknown, known: string[], extra?: unknown): void {
  checkNoOptions(caller, extra, 'as options in its first argument');
  for (const name of keysWithValues(params)) {
    if (!known.includes(name)) report(native.checkParameter(caller, name, known));
  }
}

/** Throws if there are options in an argument that `caller` doesn't take. `remedy` says where they go. */
export function checkNoOptions(caller: string, extra: unknown, remedy: string): void {
  const keys = keysWithValues(extra);
  if (keys.length > 0)
    throw new TypeError(`${caller} can't apply ${keys.join(', ')} here: give them ${remedy}`);
}

function keysWithValues(object: unknown): string[] {
  if (typeof object !== 'object' || object === null) return [];
  return Object.entries(object).flatMap(([key, value]) =>
    value === undefined || value === null ? [] : [key],
  );
}
