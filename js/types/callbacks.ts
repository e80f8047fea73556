// The functions and objects that an app hands to a query.
import type { Readable, Writable } from 'node:stream';
import type {
  ElicitationRequest,
  ElicitationResult,
  HookInput,
  HookJSONOutput,
  PermissionResult,
  PermissionUpdate,
  UserDialogRequest,
  UserDialogResult,
} from '../../index.js';

/**
 * Decides on a tool call that the permission rules and mode leave open.
 *
 * `null` sends no answer, and the call waits until it gets one. Return it only if you have answered
 * `requestId` by some other route.
 */
export type CanUseTool = (
  toolName: string,
  input: Record<string, unknown>,
  options: {
    /** Fires once the answer is no longer wanted. */
    signal: AbortSignal;
    /** Return these as `updatedPermissions` to spare the user this question in future. */
    suggestions?: PermissionUpdate[];
    /** The path outside the allowed directories, if that is the obstacle. */
    blockedPath?: string;
    /** The server behind an MCP tool. `source` is `sdk` for your own in-process servers. */
    mcpServer?: { name: string; source: string };
    /** Why approval is needed. */
    decisionReason?: string;
    /** The question, ready to show. */
    title?: string;
    /** A word or two for the action, to fit on a button. */
    displayName?: string;
    /** What approving would allow, ready to show under `title`. */
    description?: string;
    /** The call is risky enough that your prompt should start on "no". */
    defaultToNo?: boolean;
    /** Auto mode could not assess this call, so a person should. */
    autoModeUnchecked?: true;
    /** Do not offer "always allow" for this call. */
    suppressAlwaysAllowRule?: boolean;
    /** The id of the call's `tool_use` block. */
    toolUseID: string;
    /** The subagent that made the call, if it was not the main agent. */
    agentID?: string;
    /** The id of the control request that is waiting for the answer. */
    requestId: string;
    /** The `ask` rule that requires this question. */
    matchedAskRule?: { source: string; toolName: string; ruleContent?: string };
  },
) => Promise<PermissionResult | null>;

/** Runs at a hook event. `signal` fires if it times out or the query stops. */
export type HookCallback = (
  input: HookInput,
  toolUseID: string | undefined,
  options: { signal: AbortSignal },
) => Promise<HookJSONOutput>;

/** Answers an MCP server's question that no hook has answered. `null` means the same as in {@link CanUseTool}. */
export type OnElicitation = (
  request: ElicitationRequest,
  options: { signal: AbortSignal; requestId: string },
) => Promise<ElicitationResult | null>;

/** Shows a dialog for the CLI. `null` means the same as in {@link CanUseTool}. */
export type OnUserDialog = (
  request: UserDialogRequest,
  options: { signal: AbortSignal; requestId: string },
) => Promise<UserDialogResult | null>;

type ExitListener = (code: number | null, signal: NodeJS.Signals | null) => void;

/** What `spawnClaudeCodeProcess` returns. A `ChildProcess` with piped stdin and stdout is one. */
export interface SpawnedProcess {
  stdin: Writable;
  stdout: Readable;
  /** Whether `kill()` has been called successfully. */
  readonly killed: boolean;
  /** `null` while it runs, or if a signal ended it. */
  readonly exitCode: number | null;
  /** The signal that ended it, if one did. */
  readonly signalCode?: NodeJS.Signals | null;
  kill(signal: NodeJS.Signals): boolean;
  on(event: 'exit', listener: ExitListener): void;
  on(event: 'error', listener: (error: Error) => void): void;
  once(event: 'exit', listener: ExitListener): void;
  once(event: 'error', listener: (error: Error) => void): void;
  off(event: 'exit', listener: ExitListener): void;
  off(event: 'error', listener: (error: Error) => void): void;
}
