// The permissions that a process gains as it runs, and that the next one must start with.
import type {
  Options,
  PermissionBehavior,
  PermissionMode,
  PermissionResult,
  PermissionRuleValue,
  PermissionUpdate,
} from '../../index.js';
import { plainCopy } from '../common/plain-copy.js';
import { checkSettings } from '../launch/checks.js';

export type Grants = Partial<Record<PermissionBehavior | 'directories', string[]>> & {
  /** It lapses if the app's options no longer ask for `initial`. */
  mode?: { initial?: PermissionMode; current: PermissionMode };
};

/** Throws for a rule that can't work. Once stored, it would fail every later start. */
export function checkUpdates(updates: PermissionUpdate[]): void {
  const grants: Grants = {};
  grant(grants, updates);
  checkSettings({ permissions: { deny: grants.deny, ask: grants.ask } });
}

export function grant(grants: Grants, updates: PermissionUpdate[]): void {
  for (const update of updates) {
    // The CLI writes the other destinations to settings files, and reports each change of mode.
    if (update.type === 'setMode' || !['session', 'cliArg'].includes(update.destination)) continue;
    const [list, items] =
      'rules' in update
        ? [update.behavior, update.rules.map(ruleText)]
        : (['directories', update.directories] as const);
    const kept =
      update.type === 'replaceRules' ? [] : (grants[list] ?? []).filter((item) => !items.includes(item));
    grants[list] = update.type.startsWith('remove') ? kept : [...kept, ...items];
  }
}

export function withGrants(options: Options, grants: Grants = {}): Options {
  const { mode, allow = [], deny = [], ask = [], directories = [] } = grants;
  const result = plainCopy(options);
  const add = (name: 'allowedTools' | 'disallowedTools' | 'additionalDirectories', items: string[]): void => {
    if (items.length > 0) result[name] = [...(result[name] ?? []), ...items];
  };
  add('allowedTools', allow);
  add('disallowedTools', deny);
  add('additionalDirectories', directories);
  const { settings = {} } = options;
  // Only settings can hold a rule that asks. A file can't be added to, so there the rule errs on the safe side.
  if (typeof settings === 'string') add('disallowedTools', ask);
  else if (ask.length > 0) {
    const { permissions } = settings;
    result.settings = {
      ...settings,
      permissions: { ...permissions, ask: [...(permissions?.ask ?? []), ...ask] },
    };
  }
  if (mode && mode.initial === options.permissionMode) result.permissionMode = mode.current;
  return result;
}

/** What was carried over counts for the CLI as an argument, so an allowance must be revoked there too. */
export function alsoForCarried(result: PermissionResult): PermissionResult {
  if (result.behavior !== 'allow' || !result.updatedPermissions) return result;
  const revocations = result.updatedPermissions
    .filter(
      (update) =>
        update.type === 'removeRules' && update.behavior === 'allow' && update.destination === 'session',
    )
    .map((update) => ({ ...update, destination: 'cliArg' as const }));
  return { ...result, updatedPermissions: [...result.updatedPermissions, ...revocations] };
}

function ruleText({ toolName, ruleContent }: PermissionRuleValue): string {
  return ruleContent ? `${toolName}(${ruleContent.replace(/[\\()]/g, '\\$&')})` : toolName;
}
