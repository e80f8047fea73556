// A stdio MCP server with one resource.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';

const mcp = new McpServer({ name: 'notes', version: '1.0.0' });
mcp.registerResource('today', 'notes://today', { mimeType: 'text/plain' }, async (uri) => ({
  contents: [{ uri: uri.href, mimeType: 'text/plain', text: 'Water the plants' }],
}));
await mcp.connect(new StdioServerTransport());
