export * from './sessions/store/index.js';
export {
  AbortError,
  ClaudeSDKError,
  CLIConnectionError,
  CLIJSONDecodeError,
  CLINotFoundError,
  ProcessError,
  ResultError,
  SessionError,
} from './common/errors.js';
export * from './sessions/index.js';
export type * from './types/callbacks.js';
export * from './common/constants.js';
export { filterEscalatingDefaultMode, matchDeniedModels, resolveSettings } from './settings/index.js';
export type { Transport } from './types/transport.js';
export type { NonNullableUsage } from './types/usage.js';
export { type Query, query } from './query/index.js';
export { createSdkMcpServer, tool } from './mcp/tool.js';
export type { AnyZodRawShape, InferShape, SdkMcpToolDefinition } from './mcp/tool.js';
export { startup, type WarmQuery } from './warm/startup.js';
export { prewarm, type SpareProcess } from './warm/prewarm.js';
export { createPool, type Pool } from './warm/pool.js';
export { ClaudeSDKClient } from './client/index.js';
export { run, type RunResult } from './client/run.js';
export { diagnose, type Diagnosis } from './diagnose/index.js';
export { isolatedOptions } from './guards/isolated.js';
export { toolGuard, type ToolRule, type ToolRules, type ToolVerdict } from './guards/guard.js';
export { isTool } from './guards/is-tool.js';
export type { ToolInput, ToolName, ToolOutput } from './guards/types.js';
export { engine } from './native/addon.js';
