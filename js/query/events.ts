// What the core sends to JavaScript. crates/proto/src/run/io.rs describes each route and event.

export const enum Route {
  Message = 1,
  Result,
  Commands,
  /** This and the routes before it count towards the backlog. */
  Mirror,
  Answer,
  Call,
  Event,
}

/** An error as the core describes it. */
export interface Failure {
  class:
    | 'ClaudeSDKError'
    | 'CLIConnectionError'
    | 'CLINotFoundError'
    | 'ProcessError'
    | 'ResultError'
    | 'CLIJSONDecodeError';
  message: string;
  errorClass: string;
  /** Further properties of the error. */
  details: Record<string, unknown>;
}

/** How the CLI's process ended. Both are `null` if it never started. */
export interface ProcessExit {
  exitCode: number | null;
  signal: NodeJS.Signals | null;
}

/** The body of a request to the CLI. */
export type Payload = { subtype: string; [field: string]: unknown };

/** The CLI's answer to a request. */
export interface Answer<Body = Record<string, unknown> | undefined> {
  subtype: 'success';
  request_id: string;
  response: Body;
}

/** For a process that the app started. */
export type RemoteEvent =
  | { event: 'write'; text: string }
  | { event: 'endInput' }
  | { event: 'taken'; bytes: number }
  | { event: 'kill'; signal: NodeJS.Signals };

export type CoreEvent =
  | { event: 'rejected'; id: number; failure: Failure | null }
  | { event: 'cancelled'; requestId: string }
  | { event: 'accepted' }
  | { event: 'inputClosed' }
  | { event: 'warning'; code: string; message: string }
  | { event: 'stderr'; text: string }
  | { event: 'ended'; exit: ProcessExit; failure: Failure | null }
  | RemoteEvent;
