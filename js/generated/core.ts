// Generated from crates/agent by `npm run types`. Do not edit.

export const enum Route {
  Message = 1,
  Init = 2,
  Result = 3,
  Commands = 4,
  Mirror = 5,
  Answer = 6,
  Call = 7,
  Event = 8,
}

export const enum Tag {
  Slot = 0,
  Shaped = 1,
  String = 2,
  Integer = 3,
  Float = 4,
  Keep = 5,
  Array = 6,
  Loose = 7,
  End = 8,
  Json = 9,
}

export const MAX_UNREAD_BYTES = 67108864;

export const MAX_UNWRITTEN_BYTES = 268435456;

export type Failure = { class: "ClaudeSDKError" | "CLIConnectionError" | "CLINotFoundError" | "ProcessError" | "ResultError" | "CLIJSONDecodeError", message: string, errorClass: string, 
/**
 * Further properties of the error, such as `exitCode`.
 */
details: Record<string, unknown>, };

/**
 * How the process ended. Both are absent if it never ran, or was given up on.
 */
export type ProcessExit = { exitCode: number | null, signal: NodeJS.Signals | null, };

/**
 * What the app is told, beside the CLI's own lines.
 */
export type RunEvent = { "event": "rejected", id: number, failure: Failure | null, } | { "event": "cancelled", requestId: string, } | { "event": "written" } | { "event": "turnSent", uuid: string, } | { "event": "promptTaken" } | { "event": "inputClosed" } | { "event": "paused", read: number, } | { "event": "warning", code: string, message: string, } | { "event": "inspected", problems: Array<{ path: string, reason: string, fix: string, isGuard: boolean }>, } | { "event": "stopping", failure: Failure | null, graceMs: number, } | { "event": "ended", exit: ProcessExit, failure: Failure | null, };

/**
 * The driver's own news, beside the state machine's.
 */
export type DriverEvent = { "event": "stderr", text: string, } | { "event": "drained", failure: Failure | null, };

export type RemoteEvent = { "event": "write", text: string, } | { "event": "endInput" } | { "event": "taken", bytes: number, } | { "event": "kill", signal: "SIGTERM" | "SIGKILL", };
