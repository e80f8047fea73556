import { resolve } from 'node:path';
import type { DeniedModelsMatch, ResolvedSettings, ResolveSettingsOptions, Settings } from '../../index.js';
import { native } from '../native/addon.js';
import { optional, optionsOf } from '../common/arguments.js';
import { placeOf } from '../sessions/disk/place.js';

/**
 * Works out the settings that a session would start with, without starting the CLI.
 *
 * A bad file never makes this throw. The CLI would ignore it, so look at `errors`.
 */
export async function resolveSettings(options?: ResolveSettingsOptions): Promise<ResolvedSettings> {
  const { cwd, configDir, settingSources, readRegistryPolicy, ...managed } = optionsOf(options);
  if (!Array.isArray(settingSources ?? [])) throw new TypeError('settingSources must be an array');
  const { homedir } = require('node:os') as typeof import('node:os');
  const request = {
    cwd: resolve(optional('string', 'cwd', cwd) ?? ''),
    home: homedir(),
    configDir: placeOf({ configDir, dir: optional('string', 'cwd', cwd) }).configDir,
    settingSources,
    managedSettings: managed.managedSettings,
    serverManagedSettings: managed.serverManagedSettings,
    managedSettingsOverride: managed.managedSettingsOverride,
    registry: process.platform === 'win32' ? registryFrom(readRegistryPolicy) : undefined,
  };
  return JSON.parse(await native.resolveSettings(JSON.stringify(request)));
}

/** Without a usable answer from the app, the core reads the registry itself. */
function registryFrom(read: ResolveSettingsOptions['readRegistryPolicy']): object | undefined {
  try {
    const { hklm, hkcu } = read!()!;
    const isAnswer = (text: unknown) => text === null || (typeof text === 'string' && text !== '');
    return isAnswer(hklm) && isAnswer(hkcu) ? { hklm, hkcu } : undefined;
  } catch {
    return undefined;
  }
}

const UNTRUSTED_MODES: Record<string, (string | undefined)[]> = {
  project: ['acceptEdits', 'auto', 'bypassPermissions'],
  local: ['auto', 'bypassPermissions'],
};

/**
 * The effective settings, without a `permissions.defaultMode` by which a repository would grant itself more
 * freedom. Pass what is left as `permissionMode`: on its own, the CLI honours a project's `acceptEdits`.
 */
export function filterEscalatingDefaultMode(resolved: ResolvedSettings): Settings {
  const { defaultMode, ...permissions } = resolved.effective.permissions ?? {};
  const setter = resolved.sources.findLast(({ settings }) => settings.permissions?.defaultMode !== undefined);
  const isUntrusted = setter && UNTRUSTED_MODES[setter.source]?.includes(defaultMode);
  return isUntrusted ? { ...resolved.effective, permissions } : resolved.effective;
}

/**
 * Says which of `models` are blocked by a `deniedModels` list, such as that of {@link resolveSettings}.
 *
 * It compares names only, so `false` is no promise: the CLI also looks at what an alias stands for.
 * Invalid input gives `warnings`, not an error.
 */
export async function matchDeniedModels(
  models: readonly string[],
  deniedModels: readonly string[] | undefined,
): Promise<DeniedModelsMatch> {
  return JSON.parse(await native.matchDeniedModels(JSON.stringify([models, deniedModels].map(namesOf))));
}

/** JSON can't carry every value, and all that matters of one that is no string is just that. */
function namesOf(list: unknown): unknown {
  const carried = (item: unknown) => {
    if (typeof item === 'string') return Buffer.from(item).toString();
    return item === null || ['undefined', 'number', 'boolean'].includes(typeof item) ? item : {};
  };
  return Array.isArray(list) ? list.map(carried) : carried(list);
}
