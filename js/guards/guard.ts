import type { HookCallbackMatcher, HookJSONOutput, PreToolUseHookInput } from '../../index.js';
import type { HookCallback } from '../types/callbacks.js';
import { messageOf, warn } from '../common/warn.js';
import { checkToolName, currentName } from './names.js';
import type { ToolInput, ToolName } from './types.js';

/** What a rule may answer. With no answer, the call goes on to the usual permission checks. */
export type ToolVerdict<Name extends ToolName = ToolName> =
  | {
      /** Refuses the call. The model reads this reason. */
      deny: string;
      ask?: never;
      rewrite?: never;
      defer?: never;
    }
  | {
      /** Ends the turn with the call undecided, for this reason. The rule is asked again when the session is resumed. */
      defer: string;
      deny?: never;
      ask?: never;
      rewrite?: never;
    }
  | {
      /** Has `canUseTool` decide, even if the call is allowed otherwise. It gets this as `decisionReason`. */
      ask: string;
      /** The input to ask about, in place of the model's. */
      rewrite?: ToolInput<Name>;
      deny?: never;
      defer?: never;
    }
  | {
      /** The whole input to use in place of the model's. It still needs permission. */
      rewrite: ToolInput<Name>;
      deny?: never;
      ask?: never;
      defer?: never;
    };

/** Judges one call of a tool. `context.signal` fires once the answer is no longer wanted. */
export type ToolRule<Name extends ToolName = ToolName> = (
  input: Readonly<ToolInput<Name>>,
  context: PreToolUseHookInput & { signal: AbortSignal },
) => ToolVerdict<Name> | void | Promise<ToolVerdict<Name> | void>;

/** A rule for each tool to be guarded. */
export type ToolRules = { [Name in ToolName]?: ToolRule<Name> };

type AnyRule = (input: unknown, context: object) => unknown;

/**
 * Makes an entry for `hooks.PreToolUse` out of one rule for each tool. Other tools are left alone.
 *
 * It fails closed: a rule that throws, or answers with anything but a {@link ToolVerdict} or `undefined`,
 * blocks the call.
 *
 * @throws TypeError if a key can't be a tool's name, or a rule is not a function.
 */
export function toolGuard(rules: ToolRules): HookCallbackMatcher {
  const byTool = new Map(Object.entries(rules ?? {}) as [string, AnyRule][]);
  if (byTool.size === 0) throw new TypeError('toolGuard needs an object with a rule for at least one tool');
  for (const [name, rule] of byTool) {
    checkToolName('toolGuard', name);
    if (typeof rule !== 'function') throw new TypeError(`toolGuard: the rule for ${name} must be a function`);
  }

  const guard: HookCallback = async (call, _, { signal }) => {
    if (call.hook_event_name !== 'PreToolUse') {
      throw new TypeError(`toolGuard belongs under hooks.PreToolUse, not hooks.${call.hook_event_name}`);
    }
    const rule = byTool.get(currentName(call.tool_name));
    if (!rule) return {};
    try {
      const written = JSON.stringify(call.tool_input);
      const verdict = await rule(call.tool_input, { ...call, signal });
      return outputFor(verdict, JSON.stringify(call.tool_input) !== written);
    } catch (error) {
      if (!signal.aborted) {
        warn(
          'CLAUDE_SDK_TOOL_GUARD_FAILED',
          `The rule for ${call.tool_name} failed, so the call is blocked: ${messageOf(error)}`,
        );
      }
      // The error may hold secrets, and the model reads the reason.
      return outputFor({ deny: 'The check on this call failed, so it was not run.' }, false);
    }
  };
  return { matcher: [...byTool.keys()].join('|'), hooks: [guard], onFailure: 'block' };
}

function outputFor(verdict: unknown, changedInput: boolean): HookJSONOutput {
  const { rewrite, ...decided } = verdict === undefined ? {} : checked(verdict);
  if (changedInput && decided.deny === undefined && !rewrite) {
    throw new Error('it changed its input, which has no effect: return { rewrite } instead');
  }
  if (verdict === undefined) return {};
  const [decision, reason] = Object.entries(decided).find(([, given]) => given !== undefined) ?? [];
  return {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      ...(reason !== undefined && {
        permissionDecision: decision as 'deny' | 'ask' | 'defer',
        permissionDecisionReason: reason,
      }),
      // What can't be sent must fail here, where it blocks.
      ...(rewrite && { updatedInput: JSON.parse(JSON.stringify(rewrite)) }),
    },
  };
}

function checked(verdict: unknown): { deny?: string; ask?: string; defer?: string; rewrite?: object } {
  const kindOf = (value: unknown) => Object.prototype.toString.call(value).slice('[object '.length, -1);
  const given = kindOf(verdict) === 'Object' ? Object.entries(verdict as object) : [];
  const parts = given
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}: ${kindOf(value)}`);
  const form = parts.sort().join(', ');
  if (
    [
      'deny: String',
      'ask: String',
      'defer: String',
      'rewrite: Object',
      'ask: String, rewrite: Object',
    ].includes(form)
  ) {
    return verdict as object;
  }
  const got = kindOf(verdict) === 'Object' ? `{ ${form} }` : kindOf(verdict);
  throw new Error(
    `it must return undefined, { deny: reason }, { ask: reason }, { defer: reason } or { rewrite: input }, not ${got}`,
  );
}
