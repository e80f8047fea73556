import type { MockPart, MockRequest } from 'claude-agent-native/testing';

export const bash = (command: string, input?: object): MockPart => ({
  tool: 'Bash',
  input: { command, ...input },
});

export const read = (file_path: string): MockPart => ({ tool: 'Read', input: { file_path } });

export const write = (file_path: string, content: string): MockPart => ({
  tool: 'Write',
  input: { file_path, content },
});

export const skill = (name: string): MockPart => ({ tool: 'Skill', input: { skill: name } });

/** Starts a subagent, in the foreground unless `input` says otherwise. */
export const delegate = (subagent_type: string, input?: object): MockPart => ({
  tool: 'Agent',
  input: {
    subagent_type,
    description: 'Help out',
    prompt: 'Do your part',
    run_in_background: false,
    ...input,
  },
});

/** Every tool result that reached the model, in order. */
export const toolResults = (requests: readonly MockRequest[]) =>
  requests.flatMap((request) => request.toolResults);
