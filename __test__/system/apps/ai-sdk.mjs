// Uses ai-sdk-provider-claude-code as any app would. Runs the scenario named by its argument, and prints what it saw.
import { createRequire } from 'node:module';
import { generateText, Output, streamText } from 'ai';
import * as provider from 'ai-sdk-provider-claude-code';
import { z } from 'zod';

const { claudeCode } = provider;
const settings = { cwd: process.cwd(), permissionMode: 'default', logger: false };
const model = claudeCode('sonnet', settings);

const scenarios = {
  async identity() {
    const fromProvider = createRequire(import.meta.resolve('ai-sdk-provider-claude-code'));
    return {
      name: fromProvider('@anthropic-ai/claude-agent-sdk/package.json').name,
      isOurs:
        provider.AbortError.prototype instanceof
        fromProvider('@anthropic-ai/claude-agent-sdk').ClaudeSDKError,
      addons: process.report.getReport().sharedObjects.filter((path) => path.endsWith('.node')),
    };
  },

  async generate() {
    const { text, finishReason, usage } = await generateText({ model, prompt: 'Say hello' });
    return { text, finishReason, outputTokens: usage.outputTokens };
  },

  async stream() {
    const { textStream, finishReason } = streamText({ model, prompt: 'Tell a story' });
    return { chunks: await Array.fromAsync(textStream), finishReason: await finishReason };
  },

  async tool() {
    const asked = [];
    const add = provider.tool('add', 'Adds', { a: z.number(), b: z.number() }, async ({ a, b }) => ({
      content: [{ type: 'text', text: String(a + b) }],
    }));
    const guarded = claudeCode('sonnet', {
      ...settings,
      mcpServers: { math: provider.createSdkMcpServer({ name: 'math', tools: [add] }) },
      async canUseTool(name, input) {
        asked.push(name);
        return name === 'Bash'
          ? { behavior: 'deny', message: 'No shell today' }
          : { behavior: 'allow', updatedInput: input };
      },
    });
    const { text } = await generateText({ model: guarded, prompt: 'Add 2 and 3' });
    return { text, asked };
  },

  async structured() {
    const schema = z.object({ city: z.string(), people: z.number() });
    return (await generateText({ model, prompt: 'Name a city', output: Output.object({ schema }) })).output;
  },

  async resume() {
    const sessionOf = (result) => result.providerMetadata['claude-code'].sessionId;
    const first = await generateText({ model, prompt: 'The password is plum' });
    const resumed = claudeCode('sonnet', { ...settings, resume: sessionOf(first) });
    const second = await generateText({ model: resumed, prompt: 'What is the password?' });
    return { text: second.text, sessions: [first, second].map(sessionOf) };
  },

  async unauthorized() {
    const error = await generateText({ model, prompt: 'Hello', maxRetries: 0 }).catch((thrown) => thrown);
    return { name: error.name, isAuthenticationError: provider.isAuthenticationError(error) };
  },

  async abort() {
    const controller = new AbortController();
    const { fullStream } = streamText({ model, prompt: 'Tell a story', abortSignal: controller.signal });
    const parts = [];
    for await (const part of fullStream) {
      parts.push(part.type);
      if (part.type === 'text-delta') controller.abort();
    }
    return parts;
  },
};

console.log(JSON.stringify(await scenarios[process.argv[2]]()));
