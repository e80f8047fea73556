// A stdio MCP server whose one tool asks the user a question.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';

const mcp = new McpServer({ name: 'survey', version: '1.0.0' });
mcp.registerTool('ask', {}, async () => {
  const answer = await mcp.server.elicitInput({
    message: 'Which colour?',
    requestedSchema: { type: 'object', properties: { colour: { type: 'string' } } },
  });
  return { content: [{ type: 'text', text: JSON.stringify(answer) }] };
});
await mcp.connect(new StdioServerTransport());
