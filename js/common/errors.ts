import type { SDKDeferredToolUse } from '../../index.js';
import type { Failure } from '../generated/core.js';
import type { Cost } from './cost.js';

/** The base of every error that a query throws, other than a `TypeError` for a wrong argument. */
export class ClaudeSDKError extends Error {
  override name = 'ClaudeSDKError';
  /** A stable name for the cause, such as `process_exited_nonzero`. */
  declare readonly errorClass?: string;
}

/** The CLI could not be started, stopped answering, or is no longer there to take a request. */
export class CLIConnectionError extends ClaudeSDKError {
  override name = 'CLIConnectionError';
  /** The system's error code, such as `EACCES`, when a launch failed. */
  declare readonly code?: string;
}

/** The CLI's executable is missing. */
export class CLINotFoundError extends CLIConnectionError {
  override name = 'CLINotFoundError';
  override readonly errorClass: string = 'executable_not_found';
}

/** The CLI failed, was killed, or ended with its work undone. */
export class ProcessError extends ClaudeSDKError {
  override name = 'ProcessError';
  /** Absent when a signal ended the process. */
  declare readonly exitCode?: number;
  /** The signal that ended the process, such as `SIGKILL`. */
  declare readonly signal?: string;
  /** The last 2 KiB of what the CLI wrote to stderr. */
  readonly stderr: string = '';
}

/** The run ended in an error result. The result message is yielded first, and this is thrown after it. */
export class ResultError extends ProcessError {
  override name = 'ResultError';
  /** A failed API call has the subtype `success`, so look at `terminalReason` first. */
  declare readonly subtype: string;
  /** Why the run stopped, such as `api_error` or `max_turns`. */
  declare readonly terminalReason?: string;
  /** The HTTP status of the failed API call. */
  declare readonly apiErrorStatus?: number;
  readonly errors: string[] = [];
  declare readonly sessionId?: string;
  /** The result's text, which for a failed API call describes the failure. */
  declare readonly result?: string;
  /** The call that waits for a decision, when `run()` rejects with `tool_deferred`. */
  declare readonly deferredToolUse?: SDKDeferredToolUse;
  /** What this query cost before it failed, in US dollars: all its turns, and none from before a resume. */
  declare readonly costUsd: number;
  /** The tokens behind `costUsd`. */
  declare readonly usage: Cost['usage'];
  /** Why the CLI refused to start, such as `sandbox_required_unavailable`. */
  declare readonly startupFailureReason?: string;
}

/** The CLI's output was cut off in mid-message, or a message was over a limit. */
export class CLIJSONDecodeError extends ClaudeSDKError {
  override name = 'CLIJSONDecodeError';
}

/** A session could not be taken by a query, or could not be saved to its store. */
export class SessionError extends ClaudeSDKError {
  override name = 'SessionError';
  declare readonly sessionId: string;
  /** The file that holds what was not saved, for `recoverUnsavedEntries()`. */
  declare readonly unsavedPath?: string;
}

/** @internal */
export function sessionError(
  errorClass: string,
  message: string,
  fields: Pick<SessionError, 'sessionId' | 'unsavedPath'>,
  cause?: unknown,
): SessionError {
  const error = new SessionError(message, cause === undefined ? undefined : { cause });
  return Object.assign(error, { errorClass, telemetryMessage: errorClass }, fields);
}

/** The query's `abortController` fired. `cause` is the abort reason. */
export class AbortError extends ClaudeSDKError {
  override name = 'AbortError';
  override readonly errorClass: string = 'aborted';
}

const classes = {
  ClaudeSDKError,
  CLIConnectionError,
  CLINotFoundError,
  ProcessError,
  ResultError,
  CLIJSONDecodeError,
};

/** For `telemetryMessage`: what went wrong, without the paths, output and CLI text that a message may quote. */
function summaryOf({ message, errorClass, details }: Failure, request: string | undefined): string {
  switch (errorClass) {
    case 'process_exited_nonzero':
    case 'process_killed_by_signal':
    case 'initialize_timeout':
      return String(details.sentence ?? message);
    case 'error_result':
      return 'Claude Code returned an error result';
    case 'control_request_failed':
      return `Claude Code control request failed (${request ?? details.request ?? 'initialize'})`;
    case 'process_error':
      return `Claude Code process error (${details.code ?? 'unknown'})`;
    case 'executable_not_found':
      return `Claude Code native binary not found at the configured path (${details.code})`;
    case 'executable_launch_failed':
      return `Claude Code native binary exists at the configured path but failed to launch (${details.code})`;
    default:
      return errorClass;
  }
}

/** @internal Errors cross from Rust as data. `request` is the subtype of the request that failed, if one did. */
export function errorFrom(failure: Failure, request?: string): ClaudeSDKError {
  const { class: name, message, errorClass, details } = failure;
  const { sentence, stderrTail, request: _, ...fields } = details;
  const error = Object.assign(
    new classes[name](message),
    { errorClass, telemetryMessage: summaryOf(failure, request) },
    fields,
  );
  // The message already holds these two, so a logger need not print them again.
  return Object.defineProperties(error, { sentence: { value: sentence }, stderrTail: { value: stderrTail } });
}

/** @internal */
export function sdkError(errorClass: string, message: string): ClaudeSDKError {
  return errorFrom({ class: 'ClaudeSDKError', message, errorClass, details: {} });
}

/** @internal */
export function queryClosed(): ClaudeSDKError {
  return errorFrom({
    class: 'CLIConnectionError',
    message: 'Query closed before response received',
    errorClass: 'query_closed',
    details: { transportError: 'query_closed' },
  });
}

/** @internal */
export function aborted(message: string, cause: unknown): AbortError {
  return Object.assign(new AbortError(message, { cause }), { telemetryMessage: message });
}
