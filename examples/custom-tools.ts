// Tools that are plain functions in your process, with inputs typed and checked by zod.
import { createSdkMcpServer, query, tool } from 'claude-agent-native';
import { z } from 'zod';

const stock = new Map([['teapot', 4]]);

const countStock = tool(
  'count_stock',
  'How many of a product are in the warehouse',
  { product: z.string().describe('The product, in lower case and singular') },
  async ({ product }) => {
    console.log(`Looking up ${product}`);
    return { content: [{ type: 'text', text: String(stock.get(product) ?? 0) }] };
  },
);

for await (const message of query({
  prompt: 'How many teapots do we have?',
  options: {
    mcpServers: { shop: createSdkMcpServer({ name: 'shop', tools: [countStock] }) },
    allowedTools: ['mcp__shop__count_stock'],
  },
})) {
  if (message.type === 'result' && message.subtype === 'success') console.log(message.result);
}
