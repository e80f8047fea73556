// Large and secret options, on the real CLI.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, expect, test } from 'vitest';
import { collect, ofType, runAgent, startAgent } from '../support/agent.js';

const padding = 'x'.repeat(300_000);

describe.runIf(process.platform === 'linux')(
  '300 KB of settings work, and their secret is not on argv',
  () => {
    const cli = () =>
      createRequire(import.meta.url).resolve(`@anthropic-ai/claude-agent-sdk-linux-${process.arch}/claude`);

    test.each(['our CLI', "the app's CLI"])('with %s', async (kind) => {
      let args: string[] = [];
      const { query, requests } = await startAgent({
        script: [
          () => {
            args = readFileSync(`/proc/${query.pid}/cmdline`, 'utf8').split('\0');
            return { tool: 'Bash', input: { command: 'printenv TOKEN' } };
          },
          'Done',
        ],
        options: {
          allowedTools: ['Bash'],
          settings: { env: { TOKEN: 'hunter2' }, companyAnnouncements: [padding] },
          pathToClaudeCodeExecutable: kind === 'our CLI' ? undefined : cli(),
        },
      });
      expect(ofType(await collect(query), 'result')[0].subtype).toBe('success');
      expect(requests.at(-1)!.toolResults[0].text).toBe('hunter2');
      expect(args).toContain('--verbose');
      expect(args.join(' ')).not.toContain('hunter2');
    });
  },
);

test('300 KB of JSON schema works', async () => {
  const schema = {
    type: 'object',
    properties: { n: { type: 'number', description: padding } },
    required: ['n'],
  };
  const { result } = await runAgent({
    script: [
      { tool: 'StructuredOutput', input: { n: 'one' } },
      { tool: 'StructuredOutput', input: { n: 1 } },
    ],
    options: { outputFormat: { type: 'json_schema', schema } },
  });
  expect(result).toMatchObject({ structured_output: { n: 1 } });
});

test('a hook event that the CLI does not know costs none of the other hooks', async () => {
  const deny = async () => ({ decision: 'block' as const, reason: 'Not today' });
  const { requests } = await runAgent({
    script: [{ tool: 'Bash', input: { command: 'echo ran' } }, 'Done'],
    options: { hooks: { FutureEvent: [{ hooks: [deny] }], PreToolUse: [{ hooks: [deny] }] } as any },
  });
  expect(requests.at(-1)!.toolResults).toMatchObject([
    { isError: true, text: expect.stringContaining('Not today') },
  ]);
});
