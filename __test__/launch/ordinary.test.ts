// Input as people really write it.
import * as sdk from 'claude-agent-native';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { runAgent, startAgent } from '../support/agent.js';
import { promptStream } from '../support/prompts.js';
import { capture, recordWarnings } from './capture.js';

const numeric: any = { command: 'true', args: ['--port', 3000], env: { PORT: 3000, DEBUG: true } };
const quoted = { command: 'true', args: ['--port', '3000'], env: { PORT: '3000', DEBUG: 'true' } };

test('numbers in an MCP entry count as their text, at every door', async () => {
  const agents = { a: { description: 'd', prompt: 'p', mcpServers: [{ own: numeric }] } };
  const options = { mcpServers: { first: numeric }, agents };
  const { query } = await startAgent({ script: [], prompt: promptStream().prompt, options });
  await query.setMcpServers({ second: numeric });
  const { args } = quoted;
  expect(await query.mcpServerStatus()).toMatchObject([
    { name: 'first', config: { args } },
    { name: 'second', config: { args } },
  ]);
  expect((await query.supportedAgents()).map(({ name }) => name)).toContain('a');
  expect((await capture(sdk, { env: {}, ...options })).initialize.mcpServers).toEqual({ first: quoted });
});

test('headersHelper and oauth get no warning, and cwd, which the CLI ignores, gets one', async () => {
  const warnings = recordWarnings();
  const web = { type: 'http', url: 'http://127.0.0.1:1', headersHelper: 'echo {}', oauth: { clientId: 'c' } };
  const mcpServers = { web, local: { command: 'true', cwd: '/' } };
  expect((await capture(sdk, { env: {}, mcpServers })).initialize.mcpServers).toEqual(mcpServers);
  await new Promise(setImmediate);
  expect(warnings.map(({ message }) => message.split(' ')[0])).toEqual(['options.mcpServers.local.cwd']);
});

test("zod 4's own JSON Schema works, and is enforced", async () => {
  const point = z.tuple([z.number()], z.string()).meta({ id: 'Point' });
  const schema = z.toJSONSchema(z.object({ id: z.string(), prefixItems: point, more: z.array(point) }));
  const good = { id: 'a', prefixItems: [1, 'x'], more: [[2]] };
  const answers = [{ ...good, prefixItems: ['x'] }, { ...good, more: [[2, 3]] }, { ...good, id: 1 }, good];
  const { result } = await runAgent({
    script: answers.map((input) => ({ tool: 'StructuredOutput', input })),
    options: { outputFormat: { type: 'json_schema', schema } },
  });
  expect(result).toMatchObject({ structured_output: good });
});
