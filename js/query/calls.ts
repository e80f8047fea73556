// Answers the CLI's requests with the app's callbacks.
import type { ElicitationRequest, HookInput, Options, UserDialogRequest } from '../../index.js';
import type { CanUseTool, HookCallback } from '../types/callbacks.js';
import type { RunHandle } from '../generated/binding.js';
import type { InProcessServers } from '../mcp/servers.js';
import { messageOf } from '../common/warn.js';

/** The core passes on only the subtypes that are served here. */
export interface CallFrame {
  request_id: string;
  request: Request;
}

type Request = { subtype: string } & Record<string, unknown>;
type Context = { signal: AbortSignal; requestId: string };
type PermissionContext = Parameters<CanUseTool>[2];

const NO_ANSWER = Symbol('no answer');

const PERMISSION_FIELDS = {
  suggestions: 'permission_suggestions',
  blockedPath: 'blocked_path',
  mcpServer: 'mcp_server',
  decisionReason: 'decision_reason',
  decisionReasonType: 'decision_reason_type',
  title: 'title',
  displayName: 'display_name',
  description: 'description',
  defaultToNo: 'default_to_no',
  nonBlocking: 'non_blocking',
  autoModeUnchecked: 'auto_mode_unchecked',
  suppressAlwaysAllowRule: 'suppress_always_allow_rule',
  requiresUserInteraction: 'requires_user_interaction',
  toolUseID: 'tool_use_id',
  agentID: 'agent_id',
};
const ASK_RULE_FIELDS = { source: 'source', toolName: 'tool_name', ruleContent: 'rule_content' };
const ELICITATION_FIELDS = {
  serverName: 'mcp_server_name',
  message: 'message',
  mode: 'mode',
  url: 'url',
  elicitationId: 'elicitation_id',
  requestedSchema: 'requested_schema',
  title: 'title',
  displayName: 'display_name',
  description: 'description',
};
const DIALOG_FIELDS = { dialogKind: 'dialog_kind', payload: 'payload', toolUseID: 'tool_use_id' };

function renamed<T>(source: object, names: Record<string, string>): T {
  const fields = Object.entries(names).filter(([, wire]) => wire in source);
  return Object.fromEntries(fields.map(([name, wire]) => [name, Reflect.get(source, wire)])) as T;
}

/** JSON would turn a returned Error, Map or function into an empty answer, which lets the action go ahead. */
function jsonOf(answer: unknown): string | undefined {
  const kind = Object.prototype.toString.call(answer).slice('[object '.length, -1);
  if (['Object', 'Undefined', 'Null', 'Boolean', 'String'].includes(kind)) return JSON.stringify(answer);
  throw new TypeError(`It returned a value of the type ${kind}, where a plain object belongs`);
}

export class Calls {
  readonly #callbacks: Pick<Options, 'canUseTool' | 'onElicitation' | 'onUserDialog'>;
  readonly #hooks: Map<string, HookCallback>;
  readonly #servers: InProcessServers;
  readonly #inFlight = new Map<string, AbortController>();

  constructor(options: Options, hooks: Map<string, HookCallback>, servers: InProcessServers) {
    const { canUseTool, onElicitation, onUserDialog } = options;
    this.#callbacks = { canUseTool, onElicitation, onUserDialog };
    this.#hooks = hooks;
    this.#servers = servers;
  }

  /** Never rejects. */
  async serve({ request_id: requestId, request }: CallFrame, core: RunHandle): Promise<void> {
    const controller = new AbortController();
    this.#inFlight.set(requestId, controller);
    try {
      const answer = await this.#answer(request, { signal: controller.signal, requestId });
      if (answer === NO_ANSWER) core.replyNothing(requestId);
      else core.reply(requestId, jsonOf(answer));
    } catch (error) {
      core.replyError(requestId, messageOf(error));
    } finally {
      this.#inFlight.delete(requestId);
    }
  }

  cancel(requestId: string): void {
    this.#inFlight.get(requestId)?.abort();
  }

  cancelAll(): void {
    for (const controller of this.#inFlight.values()) controller.abort();
    this.#inFlight.clear();
  }

  async #answer(request: Request, context: Context): Promise<unknown> {
    const { onElicitation, onUserDialog } = this.#callbacks;
    const unlessNull = (answer: unknown): unknown => (answer === null ? NO_ANSWER : answer);
    switch (request.subtype) {
      case 'hook_callback': {
        const hook = this.#hooks.get(request.callback_id as string)!;
        const toolUseID = request.tool_use_id as string | undefined;
        return hook(request.input as HookInput, toolUseID, { signal: context.signal });
      }
      case 'can_use_tool':
        return this.#permit(request, context);
      case 'elicitation':
        if (!onElicitation) return { action: 'decline' };
        return unlessNull(
          await onElicitation(renamed<ElicitationRequest>(request, ELICITATION_FIELDS), context),
        );
      case 'request_user_dialog':
        if (!onUserDialog) return NO_ANSWER;
        return unlessNull(await onUserDialog(renamed<UserDialogRequest>(request, DIALOG_FIELDS), context));
      default: {
        const response = await this.#servers.deliver(
          request.server_name as string,
          request.message,
          context.signal,
        );
        return response === undefined ? NO_ANSWER : { mcp_response: response };
      }
    }
  }

  async #permit(request: Request, context: Context): Promise<unknown> {
    const { canUseTool } = this.#callbacks;
    if (!canUseTool) throw new Error('canUseTool callback is not provided.');
    const details = { ...renamed<PermissionContext>(request, PERMISSION_FIELDS), ...context };
    if (request.matched_ask_rule) details.matchedAskRule = renamed(request.matched_ask_rule, ASK_RULE_FIELDS);
    const result = await canUseTool(
      request.tool_name as string,
      request.input as Record<string, unknown>,
      details,
    );
    return result === null ? NO_ANSWER : { ...result, toolUseID: request.tool_use_id };
  }
}
