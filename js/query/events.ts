/** An error as the core describes it. The other fields become properties of the error. */
export interface Failure {
  class:
    | 'ClaudeSDKError'
    | 'CLIConnectionError'
    | 'CLINotFoundError'
    | 'ProcessError'
    | 'ResultError'
    | 'CLIJSONDecodeError';
  message: string;
}
