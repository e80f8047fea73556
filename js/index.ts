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
