// Compiled both as an ES module and as CommonJS.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { type Options, query, ResultError, tool } from 'claude-agent-native';
import type { SDKMessage } from 'claude-agent-native/core';
import type { BashInput } from 'claude-agent-native/sdk-tools';
import * as stores from 'claude-agent-native/stores';
import { mockModel } from 'claude-agent-native/testing';
import { z } from 'zod';

export const input: BashInput = { command: 'ls' };
export const storeNames: (keyof typeof stores)[] = ['RedisSessionStore', 'PostgresSessionStore'];

// @ts-expect-error The types have not decayed to `any`.
export const wrong: Options = { maxTurns: 'three' };

export const shout = tool('shout', 'Shouts', { text: z.string() }, async ({ text }) => ({
  content: [{ type: 'text', text: text.toUpperCase() }],
}));

export async function main(): Promise<SDKMessage | number | undefined> {
  // McpServer has private members, so this compiles only if we name the same copy of its types as the app does.
  const instance = new McpServer({ name: 'own', version: '1.0.0' });
  const { env } = await mockModel(['Hello']);
  const options: Options = { env, mcpServers: { own: { type: 'sdk', name: 'own', instance } } };
  try {
    for await (const message of query({ prompt: 'Hi', options })) return message;
  } catch (error) {
    if (error instanceof ResultError) return error.apiErrorStatus;
  }
}
