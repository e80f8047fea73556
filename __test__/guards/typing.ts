// Never run: typing.test.ts compiles it.
import {
  type HookInput,
  isTool,
  type Options,
  type SDKAssistantMessage,
  toolGuard,
} from 'claude-agent-native';
import type {
  SDKResultMessage,
  SDKUserMessage,
  ToolInput,
  ToolOutput,
  ToolRule,
  ToolRules,
} from 'claude-agent-native';
import type { BashInput, BashOutput, FileEditInput, FileWriteInput } from 'claude-agent-native/sdk-tools';
import { expectTypeOf } from 'vitest';

export function hookInputs(input: HookInput) {
  if (isTool(input, 'Bash')) {
    expectTypeOf(input.tool_input.command).toBeString();
    if (input.hook_event_name === 'PreToolUse') expectTypeOf(input.tool_input).toEqualTypeOf<BashInput>();
    // @ts-expect-error Only PostToolUse has an output.
    void input.tool_response;
    if (input.hook_event_name === 'PostToolUse')
      expectTypeOf(input.tool_response).toEqualTypeOf<BashOutput>();
  } else if (isTool(input, 'Edit') || isTool(input, 'Write')) {
    expectTypeOf(input.tool_input).toEqualTypeOf<FileEditInput | FileWriteInput>();
  } else if (isTool(input, 'mcp__db__query')) {
    expectTypeOf(input.tool_input).toEqualTypeOf<Record<string, unknown>>();
  } else if (input.hook_event_name === 'PreToolUse') {
    expectTypeOf(input.tool_input).toBeUnknown();
  } else if (input.hook_event_name === 'PostToolBatch') {
    const [call] = input.tool_calls.filter((it) => isTool(it, 'Bash'));
    expectTypeOf(call!.tool_input).toEqualTypeOf<BashInput>();
    // This one is the text that the model reads.
    expectTypeOf(call!.tool_response).toBeUnknown();
  }
  // @ts-expect-error There is no such tool.
  isTool(input, 'bash');
}

export function denials({ permission_denials }: SDKResultMessage) {
  return permission_denials.filter((it) => isTool(it, 'Write')).map((it): string => it.tool_input.content);
}

export function blocks(assistant: SDKAssistantMessage, user: SDKUserMessage, untyped: any, wide: unknown) {
  for (const block of [...assistant.message.content, ...user.message.content]) {
    if (isTool(block, 'Bash')) expectTypeOf(block.input).toEqualTypeOf<BashInput>();
    else if (typeof block !== 'string' && block.type === 'tool_use') expectTypeOf(block.input).toBeUnknown();
  }
  if (isTool(untyped, 'Bash')) void untyped.input.command;
  if (isTool(wide, 'Bash') && 'type' in wide) expectTypeOf(wide.input).toEqualTypeOf<BashInput>();
}

expectTypeOf<ToolInput<'Edit'>>().toEqualTypeOf<FileEditInput>();
expectTypeOf<ToolOutput<'Skill'>>().toBeUnknown();

const noSecrets: ToolRule<'Read' | 'Edit'> = ({ file_path }) =>
  file_path.endsWith('.env') ? { deny: 'No' } : undefined;
const anyTool = () => ({ ask: 'Sure?' });

export const options: Options = {
  hooks: {
    PreToolUse: [
      toolGuard({
        Bash(input, context) {
          expectTypeOf(input).toEqualTypeOf<Readonly<BashInput>>();
          expectTypeOf(context.signal).toEqualTypeOf<AbortSignal>();
          if (context.agent_id) return { deny: 'No' };
          if (input.timeout) return { ask: 'So long?', rewrite: { ...input, timeout: 1 } };
        },
        Read: noSecrets,
        Edit: noSecrets,
        Write: async (input) => ({ rewrite: { ...input, content: '' } }),
        Skill: anyTool,
        mcp__db__query: (input) => void expectTypeOf(input.sql).toBeUnknown(),
      }),
    ],
  },
};

export const mistakes: ToolRules[] = [
  // @ts-expect-error There is no such tool.
  { Bsah: () => {} },
  // @ts-expect-error A verdict is no boolean.
  { Bash: () => true },
  // @ts-expect-error A guard can't grant.
  { Bash: () => ({ allow: true }) },
  // @ts-expect-error One verdict at a time.
  { Bash: () => ({ deny: 'No', ask: 'Sure?' }) },
  // @ts-expect-error A rewrite is the whole input.
  { Bash: async () => ({ rewrite: { timeout: 1 } }) },
  // @ts-expect-error That is another tool's input.
  { Bash: (input) => void input.file_path },
];
