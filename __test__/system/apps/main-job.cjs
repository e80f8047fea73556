// What an app does with the package: a query with a hook, a permission callback and a tool of its own.
// It has no `require`, so that it can be bundled as an ES module too.
const assert = process.getBuiltinModule('node:assert');
const { mkdirSync, readFileSync } = process.getBuiltinModule('node:fs');
const { join } = process.getBuiltinModule('node:path');

/** The caller loads the modules, each in its own way. Resolves to the agent's last words. */
module.exports = async function mainJob({ createSdkMcpServer, query, tool, mockModel, z }) {
  const model = await mockModel([
    { tool: 'mcp__shop__price', input: { item: 'tea' } },
    ({ toolResults }) => ({ tool: 'Write', input: { file_path: file, content: toolResults[0].text } }),
    'The price is saved.',
  ]);
  const cwd = join(model.env.HOME, 'project');
  const file = join(cwd, 'price.txt');
  mkdirSync(cwd);

  const calls = [];
  const price = tool('price', 'Looks up a price', { item: z.string() }, async ({ item }) => ({
    content: [{ type: 'text', text: `${item}: 3 €` }],
  }));
  const options = {
    cwd,
    env: model.env,
    permissionMode: 'default',
    includePartialMessages: true,
    mcpServers: { shop: createSdkMcpServer({ name: 'shop', tools: [price] }) },
    hooks: { PreToolUse: [{ matcher: 'Write', hooks: [async () => (calls.push('hook'), {})] }] },
    canUseTool: async (name, input) => (calls.push(name), { behavior: 'allow', updatedInput: input }),
  };

  try {
    let last;
    for await (const message of query({ prompt: 'Save the price of tea', options })) {
      // Under Jest, objects made outside its sandbox have another prototype, and fail toStrictEqual.
      assert.strictEqual(Object.getPrototypeOf(message), Object.prototype);
      if (message.type === 'result') last = message.result;
    }
    assert.deepStrictEqual(calls, ['mcp__shop__price', 'hook', 'Write']);
    assert.strictEqual(readFileSync(file, 'utf8'), 'tea: 3 €');
    return last;
  } finally {
    await model.close();
  }
};
