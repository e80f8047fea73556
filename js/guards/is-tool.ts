import { checkToolName, currentName } from './names.js';
import type { ToolInput, ToolName, ToolOutput } from './types.js';

type HookCall<Name extends ToolName> = { tool_name: string; tool_input: ToolInput<Name> };
type BlockCall<Name extends ToolName> = { type: 'tool_use'; input: ToolInput<Name> };

/** The members of `Value` that can be a call of the tool, with that tool's types. */
type CallOf<Value, Name extends ToolName> = Value extends { hook_event_name: 'PostToolUse' }
  ? Value & HookCall<Name> & { tool_response: ToolOutput<Name> }
  : Value extends { tool_name: string; tool_input: infer Input }
    ? ToolInput<Name> extends Input
      ? Value & HookCall<Name>
      : never
    : Value extends { type: 'tool_use' }
      ? Value & BlockCall<Name>
      : {} extends Value
        ? Value & (HookCall<Name> | BlockCall<Name>)
        : never;

/**
 * Whether a hook's input or a content block is a call of the named tool. If so, its `tool_input` or `input` has
 * that tool's type, as has `tool_response` in a `PostToolUse` hook.
 *
 * Only the name is looked at. The CLI has checked the input that a hook gets, but a `tool_use` block is as the
 * model wrote it.
 *
 * @throws TypeError if no tool can have this name.
 */
export function isTool<Value, Name extends ToolName>(value: Value, name: Name): value is CallOf<Value, Name> {
  checkToolName('isTool', name);
  if (typeof value !== 'object' || value === null) return false;
  const call = value as Record<string, unknown>;
  const called = call.type === 'tool_use' ? call.name : 'tool_input' in call && call.tool_name;
  return typeof called === 'string' && currentName(called) === name;
}
