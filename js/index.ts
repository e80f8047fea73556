export type * from './store/types.js';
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
export type { Transport } from './transport.js';
export type { NonNullableUsage } from './usage.js';
