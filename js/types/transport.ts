import type { SDKActiveGoalMessage, SDKControlRequest, SDKControlResponse, SDKMessage } from '../../index.js';

/** Any line that the CLI prints. */
type StdoutMessage =
  | SDKMessage
  | SDKActiveGoalMessage
  | SDKControlResponse
  | SDKControlRequest
  | { type: 'control_cancel_request'; request_id: string }
  | { type: 'keep_alive' };

/**
 * A connection to a CLI, for apps that describe their own with it. No function here takes one: to run the CLI
 * elsewhere, use `spawnClaudeCodeProcess`.
 */
export interface Transport {
  write(data: string): void | Promise<void>;
  close(): void;
  closeNow?(reason: Error): void;
  isReady(): boolean;
  readMessages(): AsyncGenerator<StdoutMessage, void, unknown>;
  expectControlResponse?(requestId: string): void;
  markDelivered?(message: object): void;
  endInput(): void;
  waitForExit?(): Promise<void>;
  [Symbol.dispose]?(): void;
}
