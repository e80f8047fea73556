export * from './store/index.js';
export {
  AbortError,
  ClaudeSDKError,
  CLIConnectionError,
  CLIJSONDecodeError,
  CLINotFoundError,
  ProcessError,
  ResultError,
} from './errors.js';
export * from './sessions/index.js';
export type * from './callbacks.js';
export * from './constants.js';
export { filterEscalatingDefaultMode, matchDeniedModels, resolveSettings } from './settings.js';
export type { Transport } from './transport.js';
export type { NonNullableUsage } from './usage.js';
export { type Query, query } from './query/index.js';
export { createSdkMcpServer, tool } from './mcp/tool.js';
export type { AnyZodRawShape, InferShape, SdkMcpToolDefinition } from './mcp/tool.js';
export { startup, type WarmQuery } from './warm/startup.js';
export { prewarm, type SpareProcess } from './warm/prewarm.js';
export { createPool, type Pool } from './warm/pool.js';
export { ClaudeSDKClient } from './client/index.js';
export { run, type RunResult } from './run-once.js';
export { isolatedOptions } from './isolated.js';
export { toolGuard, type ToolRule, type ToolRules, type ToolVerdict } from './tools/guard.js';
export { isTool } from './tools/is-tool.js';
export type { ToolInput, ToolName, ToolOutput } from './tools/types.js';
