import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import type { McpServerConfig } from 'claude-agent-native';
import { expect, onTestFinished, test } from 'vitest';
import { readTurn, runAgent, startAgent } from '../support/agent.js';
import { promptStream } from '../support/prompts.js';
import { toolResults } from '../support/replies.js';

const survey: McpServerConfig = {
  command: process.execPath,
  args: [fileURLToPath(new URL('../support/eliciting-server.js', import.meta.url))],
  alwaysLoad: true,
};

/** An HTTP server on 127.0.0.1 whose tool says who is asking. */
async function httpServer(): Promise<McpServerConfig> {
  const server = createServer(async (request, response) => {
    const mcp = new McpServer({ name: 'web', version: '1' });
    mcp.registerTool('whoami', {}, async () => ({
      content: [{ type: 'text', text: `${request.headers['x-user']}` }],
    }));
    mcp.registerResource('page', 'ui://page', {}, async ({ href }) => ({
      contents: [{ uri: href, text: '<p>Hi' }],
    }));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await mcp.connect(transport);
    await transport.handleRequest(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
  return { type: 'http', url, headers: { 'X-User': 'Ada' }, alwaysLoad: true };
}

const script = [[{ tool: 'mcp__web__whoami' }, { tool: 'mcp__survey__ask' }], 'Done'];
const allowedTools = ['mcp__web', 'mcp__survey'];
const results = [{ text: 'Ada' }, { text: '{"action":"decline"}' }];

test.for(['initialize', 'argv'] as const)(
  'stdio and HTTP servers sent by %s serve the model',
  async (mcpServersDelivery) => {
    const { requests } = await runAgent({
      script,
      options: { mcpServers: { survey, web: await httpServer() }, mcpServersDelivery, allowedTools },
    });
    expect(toolResults(requests)).toMatchObject(results);
  },
);

test('servers are added, read from, turned off, reconnected and removed in a conversation', async () => {
  const { prompt, send } = promptStream();
  const { query, requests } = await startAgent({ prompt, script, options: { allowedTools } });
  const states = async () =>
    Object.fromEntries((await query.mcpServerStatus()).map(({ name, status }) => [name, status]));

  const broken = { command: process.execPath, args: ['--eval', ''] };
  const { errors } = await query.setMcpServers({ survey, web: await httpServer(), broken });
  expect(Object.keys(errors)).toEqual(['broken']);
  send('Go');
  await readTurn(query);
  expect(toolResults(requests)).toMatchObject(results);
  expect(await query.readMcpResource('web', 'ui://page')).toMatchObject({ contents: [{ text: '<p>Hi' }] });

  await query.toggleMcpServer('survey', false);
  await query.reconnectMcpServer('web');
  expect(await states()).toEqual({ survey: 'disabled', web: 'connected', broken: 'failed' });
  await query.setMcpServers({});
  expect(await states()).toEqual({});
});
