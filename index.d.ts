// Generated from src/types by `npm run types`. Do not edit.

import type { NonNullableUsage } from './dist/index.js';
import type { MessageParam } from '@anthropic-ai/sdk/resources';
import type {
  BetaMessage,
  BetaRawMessageStreamEvent,
} from '@anthropic-ai/sdk/resources/beta/messages/messages.mjs';
import type { ElicitResult, JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import type { UUID } from 'node:crypto';

/**
 * Anything that a query yields. Narrow it on `type`, then on `subtype`.
 *
 * A newer CLI may send kinds and fields that are not declared here. They are passed on unchanged.
 */
export type SDKMessage =
  | SDKAssistantMessage
  | SDKUserMessage
  | SDKUserMessageReplay
  | SDKResultMessage
  | SDKSystemMessage
  | SDKPartialAssistantMessage
  | SDKCompactBoundaryMessage
  | SDKStatusMessage
  | SDKAPIRetryMessage
  | SDKControlRequestProgressMessage
  | SDKModelRefusalFallbackMessage
  | SDKModelRefusalNoFallbackMessage
  | SDKLocalCommandOutputMessage
  | SDKHookStartedMessage
  | SDKHookProgressMessage
  | SDKHookResponseMessage
  | SDKPluginInstallMessage
  | SDKToolProgressMessage
  | SDKAuthStatusMessage
  | SDKTaskNotificationMessage
  | SDKTaskStartedMessage
  | SDKTaskUpdatedMessage
  | SDKTaskProgressMessage
  | SDKBackgroundTasksChangedMessage
  | SDKThinkingTokensMessage
  | SDKSessionStateChangedMessage
  | SDKWorkerShuttingDownMessage
  | SDKCommandsChangedMessage
  | SDKNotificationMessage
  | SDKFilesPersistedEvent
  | SDKToolUseSummaryMessage
  | SDKMemoryRecallMessage
  | SDKRateLimitEvent
  | SDKElicitationCompleteMessage
  | SDKPermissionDeniedMessage
  | SDKPromptSuggestionMessage
  | SDKMirrorErrorMessage
  | SDKInformationalMessage
  | SDKConversationResetMessage
  | SDKSessionWritesLostMessage;

/**
 * An MCP server says that the user has finished at the URL it gave.
 */
export type SDKElicitationCompleteMessage = {
  type: 'system';
  subtype: 'elicitation_complete';
  mcp_server_name: string;
  elicitation_id: string;
  uuid: UUID;
  session_id: string;
};

/**
 * A running estimate of how much the model has thought.
 */
export type SDKThinkingTokensMessage = {
  type: 'system';
  subtype: 'thinking_tokens';
  estimated_tokens: number;
  estimated_tokens_delta: number;
  user_message_uuid?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * A tool call was refused without anyone being asked.
 */
export type SDKPermissionDeniedMessage = {
  type: 'system';
  subtype: 'permission_denied';
  tool_name: string;
  tool_use_id: string;
  agent_id?: string;
  /**
   * What refused it, such as `rule`, `mode` or `classifier`.
   */
  decision_reason_type?: string;
  decision_reason?: string;
  /**
   * What the model is told.
   */
  message: string;
  uuid: UUID;
  session_id: string;
};

/**
 * The disk or its quota was full, so the CLI could not save everything.
 */
export type SDKSessionWritesLostMessage = {
  type: 'system';
  subtype: 'session_writes_lost';
  error_code: 'ENOSPC' | 'EDQUOT';
  lost: ('transcript' | 'global_config')[];
  transcript_session_ids?: Array<string>;
  uuid: UUID;
  session_id: string;
};

/**
 * A guess at the user's next prompt. Needs `promptSuggestions`.
 */
export type SDKPromptSuggestionMessage = {
  type: 'prompt_suggestion';
  suggestion: string;
  uuid: UUID;
  session_id: string;
};

/**
 * Progress in installing plugins.
 */
export type SDKPluginInstallMessage = {
  type: 'system';
  subtype: 'plugin_install';
  status: 'started' | 'installed' | 'failed' | 'completed';
  name?: string;
  error?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * A short account of the latest tool calls.
 */
export type SDKToolUseSummaryMessage = {
  type: 'tool_use_summary';
  summary: string;
  preceding_tool_use_ids: Array<string>;
  uuid: UUID;
  session_id: string;
};

/**
 * The end of a turn. Each turn has exactly one.
 */
export type SDKResultMessage = SDKResultSuccess | SDKResultError;

/**
 * A turn that ran to its end. Check `is_error` too: an API error also ends this way.
 */
export type SDKResultSuccess = {
  type: 'result';
  subtype: 'success';
  duration_ms: number;
  /**
   * The time spent waiting for the model.
   */
  duration_api_ms: number;
  /**
   * The wait for the first token.
   */
  ttft_ms?: number;
  ttft_stream_ms?: number;
  time_to_request_ms?: number;
  /**
   * The `uuid` of the prompt that began the turn.
   */
  user_message_uuid?: string;
  /**
   * The `uuid` of each prompt that the turn took in.
   */
  user_message_uuids?: Array<string>;
  resume_reason?: string;
  local_command?: string;
  request_sent_wall_ms?: number;
  first_content_frame_ms?: number;
  first_stream_post_ms?: number;
  first_stream_post_ack_ms?: number;
  first_stream_post_queue_wait_ms?: number;
  first_stream_post_queued_behind?: PostQueueCause;
  first_stream_post_wall_ms?: number;
  first_text_post_ms?: number;
  first_text_post_queue_wait_ms?: number;
  first_text_post_queued_behind?: PostQueueCause;
  first_text_post_wall_ms?: number;
  time_to_request_from_spawn_ms?: number;
  warm_spare_claimed?: boolean;
  time_origin_ms?: number;
  /**
   * `result` holds an error's text rather than an answer.
   */
  is_error: boolean;
  /**
   * The HTTP status of that error.
   */
  api_error_status?: number | null;
  /**
   * How many rounds with the model it took.
   */
  num_turns: number;
  /**
   * The final answer.
   */
  result: string;
  /**
   * Why the model's last response ended, in the API's terms.
   */
  stop_reason: string | null;
  /**
   * The estimated cost of the whole query so far, subagents included.
   */
  total_cost_usd: number;
  /**
   * The main agent's tokens in this turn. For accounting, use `modelUsage`.
   */
  usage: NonNullableUsage;
  /**
   * The whole query's usage so far, subagents included, by model.
   */
  modelUsage: Record<string, ModelUsage>;
  /**
   * The tool calls that were refused.
   */
  permission_denials: Array<SDKPermissionDenial>;
  /**
   * How many prompts are still waiting.
   */
  queued_turn_count?: number;
  /**
   * The answer in the shape that `outputFormat` asked for.
   */
  structured_output?: unknown;
  /**
   * The call that a hook put off.
   */
  deferred_tool_use?: SDKDeferredToolUse;
  terminal_reason?: TerminalReason;
  /**
   * Counts the results of a run from 0.
   */
  result_index?: number;
  /**
   * When the claude.ai login runs out, as an ISO 8601 time.
   */
  credential_expires_at?: string;
  fast_mode_state?: FastModeState;
  fast_mode_disabled_reason?: FastModeDisabledReason;
  origin?: SDKMessageOrigin;
  uuid: UUID;
  session_id: string;
};

type PostQueueCause = 'durable_post' | 'ephemeral_post' | 'retry_backoff' | 'hold' | 'none';

/**
 * What one model has consumed.
 */
export type ModelUsage = {
  inputTokens: number;
  outputTokens: number;
  /**
   * The part of `outputTokens` spent on thinking.
   */
  thinkingTokens?: number;
  cacheReadInputTokens: number;
  cacheCreationInputTokens: number;
  /**
   * The part of `cacheCreationInputTokens` cached for five minutes.
   */
  cacheCreationEphemeral5mInputTokens?: number;
  /**
   * The part of `cacheCreationInputTokens` cached for an hour.
   */
  cacheCreationEphemeral1hInputTokens?: number;
  webSearchRequests: number;
  /**
   * An estimate, in US dollars.
   */
  costUSD: number;
  /**
   * The model's capacity, in tokens.
   */
  contextWindow: number;
  maxOutputTokens: number;
  /**
   * The id under which the price was looked up.
   */
  canonicalModel?: string;
  provider?: string;
  /**
   * Whether the prices are the public ones or the organization's.
   */
  costBasis?: 'list' | 'managed' | 'unknown';
};

/**
 * What stands in the way of fast mode.
 */
export type FastModeDisabledReason =
  | 'free'
  | 'preference'
  | 'extra_usage_disabled'
  | 'network_error'
  | 'unknown'
  | 'not_first_party'
  | 'disabled_by_env'
  | 'model_not_allowed'
  | 'sdk_opt_in_required'
  | 'pending';

/**
 * What brought a turn to an end.
 */
export type TerminalReason =
  | 'blocking_limit'
  | 'rapid_refill_breaker'
  | 'prompt_too_long'
  | 'image_error'
  | 'model_error'
  | 'api_error'
  | 'malformed_tool_use_exhausted'
  | 'aborted_streaming'
  | 'aborted_tools'
  | 'stop_hook_prevented'
  | 'hook_stopped'
  | 'tool_deferred'
  | 'max_turns'
  | 'background_requested'
  | 'conversation_ended'
  | 'completed'
  | 'budget_exhausted'
  | 'five_hour_line_reached'
  | 'structured_output_retry_exhausted'
  | 'tool_deferred_unavailable'
  | 'turn_setup_failed';

/**
 * Whether fast mode is in use. It pauses in `cooldown` after a rate limit.
 */
export type FastModeState = 'off' | 'cooldown' | 'on';

/**
 * A tool call that a `PreToolUse` hook answered with `defer`.
 */
export type SDKDeferredToolUse = { id: string; name: string; input: Record<string, unknown> };

/**
 * Who or what a user message came from. Mark what a person typed as `human`: it is never assumed.
 */
export type SDKMessageOrigin =
  | { kind: 'human' }
  | { kind: 'channel'; server: string }
  | {
      kind: 'peer';
      from: string;
      fromMode?: 'bypass' | 'prompting';
      name?: string;
      fromSession?: string;
      senderTaskId?: string;
      body?: string;
      verifiedPeerPid?: number;
    }
  | { kind: 'task-notification'; subkind?: TaskNotificationKind; fireReason?: string; runId?: string }
  | { kind: 'coordinator' }
  | { kind: 'unclassified' }
  | { kind: 'observer'; from: string; senderTaskId: string }
  | { kind: 'auto-continuation' }
  | { kind: 'observer-activity' };

type TaskNotificationKind =
  | 'scheduled-trigger'
  | 'peer-send-message'
  | 'projects-relay'
  | 'session-inbox'
  | 'external-event';

/**
 * A tool call that was refused during a turn.
 */
export type SDKPermissionDenial = {
  tool_name: string;
  tool_use_id: string;
  tool_input: Record<string, unknown>;
  /**
   * Why auto mode could not assess the call, when that is what refused it.
   */
  auto_mode_unchecked?: 'no_check_in_session' | 'no_verdict' | 'nobody_to_ask';
};

/**
 * A turn that failed or reached a limit.
 */
export type SDKResultError = {
  type: 'result';
  subtype: ResultErrorKind;
  duration_ms: number;
  /**
   * The time spent waiting for the model.
   */
  duration_api_ms: number;
  is_error: boolean;
  /**
   * How many rounds with the model it took.
   */
  num_turns: number;
  /**
   * Why the model's last response ended, in the API's terms.
   */
  stop_reason: string | null;
  /**
   * The estimated cost of the whole query so far, subagents included.
   */
  total_cost_usd: number;
  /**
   * The main agent's tokens in this turn. For accounting, use `modelUsage`.
   */
  usage: NonNullableUsage;
  /**
   * The whole query's usage so far, subagents included, by model.
   */
  modelUsage: Record<string, ModelUsage>;
  /**
   * The tool calls that were refused.
   */
  permission_denials: Array<SDKPermissionDenial>;
  /**
   * How many prompts are still waiting.
   */
  queued_turn_count?: number;
  /**
   * What went wrong, in words.
   */
  errors: Array<string>;
  /**
   * Set if the CLI gave up before the first turn.
   */
  startup_failure_reason?: SDKStartupFailureReason;
  /**
   * The details of `config_file_invalid`.
   */
  invalid_config_file?: InvalidConfigFile;
  /**
   * The `uuid` of the prompt that began the turn.
   */
  user_message_uuid?: string;
  /**
   * The `uuid` of each prompt that the turn took in.
   */
  user_message_uuids?: Array<string>;
  resume_reason?: string;
  terminal_reason?: TerminalReason;
  /**
   * Counts the results of a run from 0.
   */
  result_index?: number;
  /**
   * When the claude.ai login runs out, as an ISO 8601 time.
   */
  credential_expires_at?: string;
  fast_mode_state?: FastModeState;
  fast_mode_disabled_reason?: FastModeDisabledReason;
  origin?: SDKMessageOrigin;
  uuid: UUID;
  session_id: string;
};

type InvalidConfigFile = { path: string; is_global: boolean; backup_searched: boolean; backup_path?: string };

type ResultErrorKind =
  | 'error_during_execution'
  | 'error_max_turns'
  | 'error_max_budget_usd'
  | 'error_max_structured_output_retries';

/**
 * Why the CLI would not start.
 */
export type SDKStartupFailureReason =
  | 'org_pin_api_key_conflict'
  | 'provider_not_allowed'
  | 'org_verify_failed'
  | 'org_pin_mismatch'
  | 'managed_settings_invalid'
  | 'remote_settings_required_unavailable'
  | 'gateway_signin_required'
  | 'gateway_access_denied'
  | 'proxy_invalid'
  | 'temp_dir_unusable'
  | 'cwd_unavailable'
  | 'shell_tool_missing'
  | 'session_held_by_background'
  | 'worktree_resume_refused'
  | 'worktree_unverified'
  | 'cli_version_too_old'
  | 'bypass_root'
  | 'org_config_required_unavailable'
  | 'org_config_refused'
  | 'sandbox_required_unavailable'
  | 'initialize_not_first'
  | 'config_file_invalid'
  | 'managed_settings_not_delivered'
  | 'initialize_fields_not_delivered'
  | 'sideload_flags_disabled'
  | 'resume_target_not_found'
  | 'consumer_terms_review_in_terminal'
  | 'consumer_terms_accept_on_web'
  | 'org_signin_ended';

/**
 * A piece of a response that is still being written. Needs `includePartialMessages`.
 */
export type SDKPartialAssistantMessage = {
  type: 'stream_event';
  /**
   * In the Messages API's streaming format.
   */
  event: BetaRawMessageStreamEvent;
  /**
   * The tool call that started the subagent this belongs to, or `null` in the main conversation.
   */
  parent_tool_use_id: string | null;
  /**
   * The wait for the first token.
   */
  ttft_ms?: number;
  /**
   * The `uuid` of the prompt being answered. Set when that changes, not on every message.
   */
  user_message_uuid?: string;
  /**
   * The `uuid` of each prompt that the turn has taken in so far.
   */
  user_message_uuids?: Array<string>;
  /**
   * Set if the turn picks up one that a restart cut off.
   */
  resume_reason?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * The conversation was discarded, as by `/clear`, and a new one begins.
 */
export type SDKConversationResetMessage = {
  type: 'conversation_reset';
  new_conversation_id: UUID;
  trigger?: 'clear' | 'plan_mode_exit' | 'fresh_session' | 'onboarding';
  user_message_uuid?: string;
  timestamp?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * The conversation up to here was replaced by a summary.
 */
export type SDKCompactBoundaryMessage = {
  type: 'system';
  subtype: 'compact_boundary';
  compact_metadata: CompactMetadata;
  uuid: UUID;
  session_id: string;
};

type CompactMetadata = {
  trigger: 'manual' | 'auto';
  /**
   * The conversation's size before.
   */
  pre_tokens: number;
  /**
   * Its size after.
   */
  post_tokens?: number;
  duration_ms?: number;
  preserved_segment?: PreservedSegment;
  /**
   * The messages that were kept whole, and the one they now follow.
   */
  preserved_messages?: PreservedMessages;
};

type PreservedSegment = { head_uuid: UUID; anchor_uuid: UUID; tail_uuid: UUID };

type PreservedMessages = { anchor_uuid: UUID; uuids: Array<UUID> };

/**
 * The outcome of saving the session's output files.
 */
export type SDKFilesPersistedEvent = {
  type: 'system';
  subtype: 'files_persisted';
  files: Array<PersistedFile>;
  failed: Array<UnpersistedFile>;
  processed_at: string;
  uuid: UUID;
  session_id: string;
};

type UnpersistedFile = { filename: string; error: string };

type PersistedFile = { filename: string; file_id: string };

/**
 * A task's state has changed.
 */
export type SDKTaskUpdatedMessage = {
  type: 'system';
  subtype: 'task_updated';
  task_id: string;
  /**
   * Tells apart the runs of a task that is resumed.
   */
  run_id?: string;
  /**
   * Only the fields that changed.
   */
  patch: TaskPatch;
  uuid: UUID;
  session_id: string;
};

type TaskPatch = {
  status?: 'pending' | 'running' | 'completed' | 'failed' | 'killed' | 'paused';
  description?: string;
  end_time?: number;
  total_paused_ms?: number;
  error?: string;
  is_backgrounded?: boolean;
};

/**
 * A subagent, shell command or other task has started.
 */
export type SDKTaskStartedMessage = {
  type: 'system';
  subtype: 'task_started';
  task_id: string;
  /**
   * Tells apart the runs of a task that is resumed.
   */
  run_id?: string;
  /**
   * The tool call that started it.
   */
  tool_use_id?: string;
  description: string;
  subagent_type?: string;
  /**
   * `false` if that call waits for it.
   */
  is_backgrounded?: boolean;
  /**
   * 1 for a subagent of the main agent, 2 for a subagent of that one, and so on.
   */
  spawn_depth?: number;
  /**
   * The subagent that started this task.
   */
  parent_task_id?: string;
  task_type?: string;
  workflow_name?: string;
  prompt?: string;
  /**
   * Not worth showing in the conversation.
   */
  skip_transcript?: boolean;
  /**
   * Housekeeping that should not count as activity.
   */
  ambient?: boolean;
  uuid: UUID;
  session_id: string;
};

/**
 * Some transcript entries could not be written to the `sessionStore`, which now lacks them.
 */
export type SDKMirrorErrorMessage = {
  type: 'system';
  subtype: 'mirror_error';
  error: string;
  key: MirroredTranscript;
  uuid: UUID;
  session_id: string;
};

type MirroredTranscript = { projectKey: string; sessionId: string; subpath?: string };

/**
 * A slow control request is being worked on.
 */
export type SDKControlRequestProgressMessage = {
  type: 'system';
  subtype: 'control_request_progress';
  request_id: string;
  status: 'started' | 'api_retry';
  attempt?: number;
  max_retries?: number;
  retry_delay_ms?: number;
  error_status?: number | null;
  uuid: UUID;
  session_id: string;
};

/**
 * The model refused, and a fallback model takes over.
 */
export type SDKModelRefusalFallbackMessage = {
  type: 'system';
  subtype: 'model_refusal_fallback';
  trigger: 'refusal';
  direction: 'retry' | 'revert' | 'sticky';
  /**
   * Whether the change holds for the session or for one response.
   */
  scope?: 'session' | 'local';
  original_model: string;
  fallback_model: string;
  request_id: string | null;
  api_refusal_category?: string | null;
  /**
   * For display only. Its wording can change.
   */
  api_refusal_explanation?: string | null;
  /**
   * Messages already sent that no longer count.
   */
  retracted_message_uuids?: Array<string>;
  /**
   * The prompt that was refused.
   */
  refused_user_message_uuid?: string | null;
  content: string;
  uuid: UUID;
  session_id: string;
};

/**
 * A passing notice for the user.
 */
export type SDKNotificationMessage = {
  type: 'system';
  subtype: 'notification';
  key: string;
  text: string;
  priority: 'low' | 'medium' | 'high' | 'immediate';
  color?: string;
  timeout_ms?: number;
  uuid: UUID;
  session_id: string;
};

/**
 * The set of background tasks has changed.
 */
export type SDKBackgroundTasksChangedMessage = {
  type: 'system';
  subtype: 'background_tasks_changed';
  /**
   * All that are running now.
   */
  tasks: Array<LiveTask>;
  uuid: UUID;
  session_id: string;
};

type LiveTask = {
  task_id: string;
  /**
   * Tells apart the runs of a task that is resumed.
   */
  run_id?: string;
  task_type: string;
  subagent_type?: string;
  description: string;
  /**
   * The subagent that started this task.
   */
  parent_task_id?: string;
  /**
   * Housekeeping that should not count as activity.
   */
  ambient?: boolean;
};

/**
 * The subscription's standing against its limits has changed.
 */
export type SDKRateLimitEvent = {
  type: 'rate_limit_event';
  rate_limit_info: SDKRateLimitInfo;
  uuid: UUID;
  session_id: string;
};

/**
 * Where a claude.ai subscription stands against its limits.
 */
export type SDKRateLimitInfo = {
  status: RateLimitStatus;
  /**
   * When the limit lifts, as a Unix time.
   */
  resetsAt?: number;
  rateLimitType?: RateLimitType;
  utilization?: number;
  overageStatus?: RateLimitStatus;
  overageResetsAt?: number;
  overageDisabledReason?: OverageDisabledReason;
  isUsingOverage?: boolean;
  overageInUse?: boolean;
  overageEnabled?: boolean;
  surpassedThreshold?: number;
  /**
   * The shared budget that ran out, if it was not the member's own.
   */
  limitScope?: 'service' | 'channel' | 'group_pool';
  errorCode?: 'credits_required';
  canUserPurchaseCredits?: boolean;
  hasChargeableSavedPaymentMethod?: boolean;
};

type RateLimitStatus = 'allowed' | 'allowed_warning' | 'rejected';

type RateLimitType =
  | 'five_hour'
  | 'seven_day'
  | 'seven_day_opus'
  | 'seven_day_sonnet'
  | 'seven_day_overage_included'
  | 'overage';

type OverageDisabledReason =
  | 'overage_not_provisioned'
  | 'org_level_disabled'
  | 'org_level_disabled_until'
  | 'out_of_credits'
  | 'seat_tier_level_disabled'
  | 'member_level_disabled'
  | 'seat_tier_zero_credit_limit'
  | 'group_zero_credit_limit'
  | 'member_zero_credit_limit'
  | 'org_service_level_disabled'
  | 'no_limits_configured'
  | 'fetch_error'
  | 'unknown';

/**
 * The session has started working, gone idle, or begun to wait for an answer from you.
 */
export type SDKSessionStateChangedMessage = {
  type: 'system';
  subtype: 'session_state_changed';
  state: 'idle' | 'running' | 'requires_action';
  uuid: UUID;
  session_id: string;
};

/**
 * Something the model said or asked for. One response may come as several of these, sharing `message.id`.
 */
export type SDKAssistantMessage = {
  type: 'assistant';
  /**
   * In the Messages API's format.
   */
  message: BetaMessage;
  /**
   * The tool call that started the subagent this belongs to, or `null` in the main conversation.
   */
  parent_tool_use_id: string | null;
  /**
   * Set if this reports a failed request rather than the model's words.
   */
  error?: SDKAssistantMessageError;
  request_id?: string;
  /**
   * The `uuid` of the prompt being answered. Set when that changes, not on every message.
   */
  user_message_uuid?: string;
  /**
   * The `uuid` of each prompt that the turn has taken in so far.
   */
  user_message_uuids?: Array<string>;
  /**
   * Set if the turn picks up one that a restart cut off.
   */
  resume_reason?: string;
  resumed_from_incomplete_thinking?: true;
  /**
   * Earlier messages that this one replaces.
   */
  supersedes?: Array<UUID>;
  /**
   * The response was cut off, so its content is incomplete.
   */
  aborted?: true;
  /**
   * The subagent this belongs to. It equals the `task_id` of its task messages.
   */
  agent_id?: string;
  subagent_type?: string;
  task_description?: string;
  /**
   * An ISO 8601 time.
   */
  timestamp?: string;
  /**
   * Set on the output of `/context`.
   */
  context_usage?: SDKContextUsage;
  /**
   * Set on the output of `/usage`.
   */
  usage_report?: SDKUsageReport;
  uuid: UUID;
  session_id: string;
};

/**
 * Why a request to the model failed.
 */
export type SDKAssistantMessageError =
  | 'authentication_failed'
  | 'oauth_org_not_allowed'
  | 'account_on_hold'
  | 'verification_required'
  | 'billing_error'
  | 'rate_limit'
  | 'overloaded'
  | 'invalid_request'
  | 'model_not_found'
  | 'server_error'
  | 'unknown'
  | 'max_output_tokens'
  | 'cloud_credential_error';

/**
 * The figures behind the output of `/usage`.
 */
export type SDKUsageReport = {
  session: SessionTotals;
  /**
   * `null` if there is no plan, or its limits could not be fetched.
   */
  rate_limits: ReportedLimits | null;
};

type ReportedLimits = { limits: Array<UsageMeter> | null; extra_usage?: ExtraUsage | null };

type UsageMeter = {
  /**
   * Which meter this is, such as `session` or `weekly_all`.
   */
  kind: string;
  group: string;
  /**
   * From 0 to 100.
   */
  percent: number;
  resets_at: string | null;
  scope?: UsageMeterScope | null;
  severity: string;
  /**
   * This is the meter to show if there is room for only one.
   */
  is_active: boolean;
};

type UsageMeterScope = { model?: UsageLabel | null; surface?: UsageLabel | null };

type UsageLabel = { display_name: string };

/**
 * Spending beyond the plan, in the currency's smallest unit.
 */
type ExtraUsage = {
  is_enabled: boolean;
  monthly_limit: number | null;
  used_credits: number | null;
  utilization: number | null;
  currency?: string | null;
};

type SessionTotals = {
  total_cost_usd: number;
  total_api_duration_ms: number;
  total_duration_ms: number;
  total_lines_added: number;
  total_lines_removed: number;
  model_usage: Record<string, ModelUsage>;
};

/**
 * The figures behind the output of `/context`.
 */
export type SDKContextUsage = {
  model: string;
  /**
   * An estimate. It can exceed `raw_max_tokens`.
   */
  total_tokens: number;
  /**
   * The model's capacity, or the smaller size at which the session compacts.
   */
  raw_max_tokens: number;
  /**
   * The first as a share of the second.
   */
  percentage: number;
  over_limit?: ContextOverflow;
  categories: Array<SDKContextUsageCategory>;
  mcp_tools: Array<McpToolContext>;
  memory_files: Array<MemoryFileTokens>;
  agents: Array<AgentContext>;
  skills?: Array<SkillContext>;
};

type ContextCategoryKind = 'used' | 'free' | 'buffer' | 'deferred';

type ContextCategoryId =
  | 'system_prompt'
  | 'system_tools'
  | 'mcp_tools'
  | 'mcp_instructions'
  | 'mcp_tools_deferred'
  | 'system_tools_deferred'
  | 'custom_agents'
  | 'memory_files'
  | 'skills'
  | 'messages'
  | 'autocompact_buffer'
  | 'compact_buffer'
  | 'free_space';

type AgentContext = { agent_type: string; source: string; tokens: number };

type McpToolContext = { name: string; server_name: string; tokens: number };

type ContextOverflow = { tokens_over: number; kind: 'hard_limit' | 'compaction_window' };

/**
 * One kind of content, and the room it takes.
 */
export type SDKContextUsageCategory = {
  /**
   * Match on this rather than on `name`, which is for display.
   */
  id?: ContextCategoryId;
  name: string;
  tokens: number;
  /**
   * `buffer` is room kept for compaction; `deferred` content is not loaded yet.
   */
  kind: ContextCategoryKind;
};

type MemoryFileTokens = { path: string; type: string; tokens: number };

type SkillContext = { name: string; source: string; plugin_name?: string; tokens: number };

/**
 * A user message echoed back by the CLI.
 */
export type SDKUserMessageReplay = {
  type: 'user';
  message: MessageParam;
  /**
   * The tool call that started the subagent this belongs to, or `null` in the main conversation.
   */
  parent_tool_use_id: string | null;
  /**
   * The message was made by a program, not typed by the user.
   */
  isSynthetic?: boolean;
  /**
   * The structured output behind a tool result. The `/sdk-tools` entry has its types.
   */
  tool_use_result?: unknown;
  /**
   * How soon the message is taken in if a turn is under way.
   */
  priority?: 'now' | 'next' | 'later';
  origin?: SDKMessageOrigin;
  /**
   * `false` adds the message to the conversation without asking for a reply.
   */
  shouldQuery?: boolean;
  /**
   * An ISO 8601 time.
   */
  timestamp?: string;
  /**
   * Delivers the text literally: `@path` mentions and slash commands are not acted on.
   */
  client_composed?: true;
  isReplay: true;
  file_attachments?: Array<unknown>;
  uuid: UUID;
  session_id: string;
};

/**
 * A task has ended.
 */
export type SDKTaskNotificationMessage = {
  type: 'system';
  subtype: 'task_notification';
  task_id: string;
  /**
   * Tells apart the runs of a task that is resumed.
   */
  run_id?: string;
  tool_use_id?: string;
  status: 'completed' | 'failed' | 'stopped';
  /**
   * Set if it was closed because the process that ran it is gone.
   */
  reason?: 'worker_restart' | 'unfinished_at_resume';
  task_type?: string;
  /**
   * The file that holds its output.
   */
  output_file: string;
  summary: string;
  usage?: TaskUsage;
  duration_ms?: number;
  resource_links?: Array<SDKMcpResourceLink>;
  /**
   * Not worth showing in the conversation.
   */
  skip_transcript?: boolean;
  /**
   * Housekeeping that should not count as activity.
   */
  ambient?: boolean;
  uuid: UUID;
  session_id: string;
};

/**
 * A resource that an MCP tool pointed to instead of returning it.
 */
export type SDKMcpResourceLink = {
  uri: string;
  name: string;
  title?: string;
  description?: string;
  mimeType?: string;
  size?: number;
  annotations?: Record<string, unknown>;
};

type TaskUsage = { total_tokens: number; tool_uses: number; duration_ms: number };

/**
 * How a running task is getting on.
 */
export type SDKTaskProgressMessage = {
  type: 'system';
  subtype: 'task_progress';
  task_id: string;
  /**
   * Tells apart the runs of a task that is resumed.
   */
  run_id?: string;
  tool_use_id?: string;
  description: string;
  subagent_type?: string;
  usage: TaskUsage;
  last_tool_name?: string;
  /**
   * A line of status. For subagents it needs `agentProgressSummaries`.
   */
  summary?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * Saved memories were brought into the turn.
 */
export type SDKMemoryRecallMessage = {
  type: 'system';
  subtype: 'memory_recall';
  mode: 'select' | 'synthesize';
  memories: Array<RecalledMemory>;
  uuid: UUID;
  session_id: string;
};

type RecalledMemory = { path: string; scope: 'personal' | 'team' | 'organization'; content?: string };

/**
 * A line of text for the user, such as a hook's reason for blocking.
 */
export type SDKInformationalMessage = {
  type: 'system';
  subtype: 'informational';
  content: string;
  level: 'info' | 'notice' | 'suggestion' | 'warning';
  tool_use_id?: string;
  /**
   * The agent stops after this.
   */
  prevent_continuation?: boolean;
  tag?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * The model refused, and no other model is tried.
 */
export type SDKModelRefusalNoFallbackMessage = {
  type: 'system';
  subtype: 'model_refusal_no_fallback';
  original_model: string;
  request_id: string | null;
  api_refusal_category?: string | null;
  /**
   * For display only. Its wording can change.
   */
  api_refusal_explanation?: string | null;
  /**
   * The prompt that was refused.
   */
  refused_user_message_uuid?: string | null;
  content: string;
  uuid: UUID;
  session_id: string;
};

/**
 * Progress in signing in.
 */
export type SDKAuthStatusMessage = {
  type: 'auth_status';
  isAuthenticating: boolean;
  output: Array<string>;
  error?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * A hook has started. For most events, this needs `includeHookEvents`.
 */
export type SDKHookStartedMessage = {
  type: 'system';
  subtype: 'hook_started';
  hook_id: string;
  hook_name: string;
  hook_event: string;
  uuid: UUID;
  session_id: string;
};

/**
 * Output from a hook that is still running.
 */
export type SDKHookProgressMessage = {
  type: 'system';
  subtype: 'hook_progress';
  hook_id: string;
  hook_name: string;
  hook_event: string;
  stdout: string;
  stderr: string;
  output: string;
  uuid: UUID;
  session_id: string;
};

/**
 * The output of a slash command that the CLI answers by itself.
 */
export type SDKLocalCommandOutputMessage = {
  type: 'system';
  subtype: 'local_command_output';
  content: string;
  uuid: UUID;
  session_id: string;
};

/**
 * The process behind a remote session is about to stop.
 */
export type SDKWorkerShuttingDownMessage = {
  type: 'system';
  subtype: 'worker_shutting_down';
  reason: string;
  uuid: UUID;
  session_id: string;
};

/**
 * A prompt that you send, or a tool result or other input that the CLI added to the conversation.
 */
export type SDKUserMessage = {
  type: 'user';
  /**
   * In the Messages API's format.
   */
  message: MessageParam;
  /**
   * The tool call that started the subagent this belongs to, or `null` in the main conversation.
   */
  parent_tool_use_id: string | null;
  /**
   * The message was made by a program, not typed by the user.
   */
  isSynthetic?: boolean;
  /**
   * The structured output behind a tool result. The `/sdk-tools` entry has its types.
   */
  tool_use_result?: unknown;
  /**
   * How soon the message is taken in if a turn is under way.
   */
  priority?: 'now' | 'next' | 'later';
  origin?: SDKMessageOrigin;
  /**
   * `false` adds the message to the conversation without asking for a reply.
   */
  shouldQuery?: boolean;
  /**
   * An ISO 8601 time.
   */
  timestamp?: string;
  /**
   * Delivers the text literally: `@path` mentions and slash commands are not acted on.
   */
  client_composed?: true;
  /**
   * Choose one to recognize the replies to this prompt, or to rewind files to it.
   */
  uuid?: UUID;
  /**
   * Pasted material, to go after the typed text.
   */
  pasted_content?: MessageParam['content'][];
  /**
   * The stretches of `message.content` that were pasted rather than typed.
   */
  inline_pastes?: Array<string>;
  session_id?: string;
  /**
   * The subagent this belongs to. It equals the `task_id` of its task messages.
   */
  agent_id?: string;
  subagent_type?: string;
  task_description?: string;
};

/**
 * The session's activity or permission mode has changed.
 */
export type SDKStatusMessage = {
  type: 'system';
  subtype: 'status';
  status: SDKStatus;
  permissionMode?: PermissionMode;
  compact_result?: 'success' | 'failed';
  compact_error?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * How tool calls that no rule covers are decided.
 *
 * - `default`: ask before anything risky.
 * - `acceptEdits`: also let file edits through.
 * - `bypassPermissions`: let everything through. Needs `allowDangerouslySkipPermissions`.
 * - `plan`: explore and propose, but change nothing.
 * - `dontAsk`: deny whatever would have needed asking.
 * - `auto`: a model judges each call.
 */
export type PermissionMode = 'default' | 'acceptEdits' | 'bypassPermissions' | 'plan' | 'dontAsk' | 'auto';

/**
 * What the session is busy with, if anything.
 */
export type SDKStatus = 'compacting' | 'requesting' | null;

/**
 * A tool is still running.
 */
export type SDKToolProgressMessage = {
  type: 'tool_progress';
  tool_use_id: string;
  tool_name: string;
  parent_tool_use_id: string | null;
  elapsed_time_seconds: number;
  task_id?: string;
  heartbeat?: boolean;
  subagent_type?: string;
  /**
   * Set while its subagent waits to repeat a failed request.
   */
  subagent_retry?: SubagentRetry;
  description?: string;
  uuid: UUID;
  session_id: string;
};

type SubagentRetry = {
  agent_id: string;
  attempt: number;
  max_retries: number;
  retry_delay_ms: number;
  error_status: number | null;
  error_category: string;
};

/**
 * A request to the model failed, and will be repeated.
 */
export type SDKAPIRetryMessage = {
  type: 'system';
  subtype: 'api_retry';
  attempt: number;
  max_retries: number;
  retry_delay_ms: number;
  /**
   * The HTTP status, or `null` if there was no response.
   */
  error_status: number | null;
  error: SDKAssistantMessageError;
  /**
   * Set if the API stayed silent for too long.
   */
  no_response?: NoResponse;
  /**
   * Set if the retry waits for a usage limit to lift.
   */
  usage_limit?: AwaitedUsageLimit;
  uuid: UUID;
  session_id: string;
};

type AwaitedUsageLimit = { rate_limit_type?: string; resets_at: number };

type NoResponse = { waited_ms: number; retry_wait_ms: number };

/**
 * The session's id and setup, sent as each turn begins.
 */
export type SDKSystemMessage = {
  type: 'system';
  subtype: 'init';
  agents?: Array<string>;
  apiKeySource: ApiKeySource;
  betas?: Array<string>;
  claude_code_version: string;
  cwd: string;
  /**
   * The names of the tools that the model can call.
   */
  tools: Array<string>;
  mcp_servers: Array<McpServerSummary>;
  model: string;
  permissionMode: PermissionMode;
  slash_commands: Array<string>;
  /**
   * Those of `slash_commands` that only make sense in a terminal.
   */
  terminal_slash_commands?: Array<string>;
  output_style: string;
  skills: Array<string>;
  plugins: Array<PluginSummary>;
  /**
   * What went wrong while loading plugins.
   */
  plugin_errors?: Array<PluginLoadError>;
  fast_mode_state?: FastModeState;
  fast_mode_disabled_reason?: FastModeDisabledReason;
  effort?: unknown | null;
  view_mode?: 'focus' | 'default';
  /**
   * Optional parts of the protocol that this CLI has. Test these rather than its version.
   */
  capabilities?: Array<string>;
  uuid: UUID;
  session_id: string;
};

type ManagedPluginLock = { plugin_enabled: boolean; name: string; marketplace?: string };

/**
 * Where the API key was found.
 */
export type ApiKeySource =
  | 'ANTHROPIC_API_KEY'
  | 'apiKeyHelper'
  | '/login managed key'
  | 'none'
  | 'user'
  | 'project'
  | 'org'
  | 'temporary'
  | 'oauth';

type PluginLoadError = {
  plugin: string;
  type: string;
  message: string;
  path?: string;
  /**
   * The managed setting that kept the plugin out.
   */
  managed_lock?: ManagedPluginLock;
};

type McpServerSummary = { name: string; status: string; source?: string };

type PluginSummary = { name: string; path: string; version?: string };

/**
 * The slash commands have changed.
 */
export type SDKCommandsChangedMessage = {
  type: 'system';
  subtype: 'commands_changed';
  /**
   * The whole new list.
   */
  commands: Array<SlashCommand>;
  uuid: UUID;
  session_id: string;
};

/**
 * A command or skill that a prompt can invoke as `/name`.
 */
export type SlashCommand = {
  /**
   * The name, with no slash.
   */
  name: string;
  description: string;
  /**
   * A placeholder for its arguments, such as `<file>`.
   */
  argumentHint: string;
  aliases?: Array<string>;
  /**
   * It ships with Claude Code.
   */
  builtin?: boolean;
};

/**
 * A hook has finished.
 */
export type SDKHookResponseMessage = {
  type: 'system';
  subtype: 'hook_response';
  hook_id: string;
  hook_name: string;
  hook_event: string;
  output: string;
  stdout: string;
  stderr: string;
  exit_code?: number;
  outcome: 'success' | 'error' | 'cancelled';
  uuid: UUID;
  session_id: string;
};

/**
 * Progress towards the goal set with `/goal`.
 */
export type SDKActiveGoalMessage = {
  type: 'active_goal';
  /**
   * `null` once there is no goal.
   */
  value: ActiveGoal | null;
  uuid: UUID;
  session_id: string;
};

type ActiveGoal = {
  condition: string;
  iterations: number;
  set_at: number;
  tokens_at_start: number;
  last_reason?: string;
};

/**
 * Your decision on a tool call.
 */
export type PermissionResult =
  | {
      behavior: 'allow';
      /**
       * Runs the tool with this input instead of the one it asked for.
       */
      updatedInput?: Record<string, unknown>;
      /**
       * Changes to apply along with the approval, usually the request's `suggestions`.
       */
      updatedPermissions?: Array<PermissionUpdate>;
      toolUseID?: string;
      decisionClassification?: PermissionDecisionClassification;
    }
  | {
      behavior: 'deny';
      /**
       * The reason, which the model reads.
       */
      message: string;
      /**
       * Also ends the turn, so that the model tries nothing else.
       */
      interrupt?: boolean;
      toolUseID?: string;
      decisionClassification?: PermissionDecisionClassification;
    };

/**
 * Where a change is kept. The three `Settings` values write to a file; the others last for the session.
 */
export type PermissionUpdateDestination =
  | 'userSettings'
  | 'projectSettings'
  | 'localSettings'
  | 'session'
  | 'cliArg';

/**
 * What a rule does to the calls it matches.
 */
export type PermissionBehavior = 'allow' | 'deny' | 'ask';

/**
 * A rule in parts: `Bash(npm test)` is `{ toolName: 'Bash', ruleContent: 'npm test' }`.
 */
export type PermissionRuleValue = {
  toolName: string;
  /**
   * Narrows the rule. Without it, every call of the tool matches.
   */
  ruleContent?: string;
};

/**
 * A change to the session's rules, mode or working directories.
 */
export type PermissionUpdate =
  | {
      type: 'addRules';
      rules: Array<PermissionRuleValue>;
      behavior: PermissionBehavior;
      destination: PermissionUpdateDestination;
    }
  | {
      type: 'replaceRules';
      rules: Array<PermissionRuleValue>;
      behavior: PermissionBehavior;
      destination: PermissionUpdateDestination;
    }
  | {
      type: 'removeRules';
      rules: Array<PermissionRuleValue>;
      behavior: PermissionBehavior;
      destination: PermissionUpdateDestination;
    }
  | { type: 'setMode'; mode: PermissionMode; destination: PermissionUpdateDestination }
  | { type: 'addDirectories'; directories: Array<string>; destination: PermissionUpdateDestination }
  | { type: 'removeDirectories'; directories: Array<string>; destination: PermissionUpdateDestination };

/**
 * Who made a decision and how long it holds. It goes into telemetry and the transcript.
 */
export type PermissionDecisionClassification = 'user_temporary' | 'user_permanent' | 'user_reject' | 'config';

/**
 * The answer to a `list_permission_rules` request.
 */
export type SDKControlListPermissionRulesResponse = { state: SDKControlPermissionRulesState };

/**
 * The rules and directories that a session is working with.
 */
export type SDKControlPermissionRulesState = {
  rules: Array<SDKPermissionRuleEntry>;
  workspaceDirectories: Array<SDKPermissionWorkspaceDirectory>;
  originalCwd: string;
  /**
   * Whether an administrator has ruled out every rule but the managed ones.
   */
  managedOnly: boolean;
  /**
   * Settings files that could not be read. None of their rules apply.
   */
  errors?: Array<SDKSettingsParseError>;
  /**
   * The answer is partial, because a remote connection would store it.
   */
  withheld?: boolean;
};

/**
 * A directory that tools may use besides the working directory.
 */
export type SDKPermissionWorkspaceDirectory = {
  path: string;
  /**
   * What added it, such as `cliArg`, `session` or `localSettings`.
   */
  source: string;
};

/**
 * A rule in plain words. Join the parts in order, and highlight `emphasis`.
 */
export type SDKPermissionRuleDescription = { prefix: string; emphasis?: string; suffix?: string };

type PermissionRuleSource =
  | 'userSettings'
  | 'projectSettings'
  | 'localSettings'
  | 'flagSettings'
  | 'policySettings'
  | 'cliArg'
  | 'command'
  | 'session'
  | 'mcpMount'
  | 'toolsNarrowing'
  | 'mcpServerPolicy'
  | 'hostCredential';

/**
 * A rule, and where it came from.
 */
export type SDKPermissionRuleEntry = {
  behavior: PermissionBehavior;
  source: PermissionRuleSource;
  /**
   * The rule's text as stored.
   */
  rule: string;
  description?: SDKPermissionRuleDescription;
  /**
   * Whether the rule lives in a settings file, in memory, or somewhere the user cannot change.
   */
  editability: 'persistent' | 'session' | 'readonly';
  /**
   * The rule is ignored because only managed rules count.
   */
  notInEffect?: boolean;
};

/**
 * A fault that made the CLI skip a settings file.
 */
export type SDKSettingsParseError = {
  file?: string;
  /**
   * The offending key, with dots between levels. Empty if the whole file is at fault.
   */
  path: string;
  message: string;
};

/**
 * A point in a session at which hooks run.
 */
export type HookEvent =
  | 'PreToolUse'
  | 'PostToolUse'
  | 'PostToolUseFailure'
  | 'PostToolBatch'
  | 'Notification'
  | 'UserPromptSubmit'
  | 'UserPromptExpansion'
  | 'SessionStart'
  | 'SessionEnd'
  | 'Stop'
  | 'StopFailure'
  | 'Interrupt'
  | 'SubagentStart'
  | 'SubagentStop'
  | 'PreCompact'
  | 'PostCompact'
  | 'PreModelSwitch'
  | 'PostModelSwitch'
  | 'PermissionRequest'
  | 'PermissionDenied'
  | 'Setup'
  | 'TeammateIdle'
  | 'TaskCreated'
  | 'TaskCompleted'
  | 'Elicitation'
  | 'ElicitationResult'
  | 'ConfigChange'
  | 'WorktreeCreate'
  | 'WorktreeRemove'
  | 'InstructionsLoaded'
  | 'CwdChanged'
  | 'FileChanged'
  | 'DirectoryAdded'
  | 'MessageDisplay'
  | 'PreSkillShellCommand';

/**
 * Why a session ended.
 */
export type ExitReason = 'clear' | 'resume' | 'logout' | 'prompt_input_exit' | 'other';

/**
 * What a hook is given. Narrow it on `hook_event_name`.
 */
export type HookInput =
  | PreToolUseHookInput
  | PostToolUseHookInput
  | PostToolUseFailureHookInput
  | PostToolBatchHookInput
  | PermissionDeniedHookInput
  | NotificationHookInput
  | UserPromptSubmitHookInput
  | UserPromptExpansionHookInput
  | SessionStartHookInput
  | SessionEndHookInput
  | StopHookInput
  | StopFailureHookInput
  | InterruptHookInput
  | SubagentStartHookInput
  | SubagentStopHookInput
  | PreCompactHookInput
  | PostCompactHookInput
  | PreModelSwitchHookInput
  | PostModelSwitchHookInput
  | PermissionRequestHookInput
  | SetupHookInput
  | TeammateIdleHookInput
  | TaskCreatedHookInput
  | TaskCompletedHookInput
  | ElicitationHookInput
  | ElicitationResultHookInput
  | ConfigChangeHookInput
  | InstructionsLoadedHookInput
  | WorktreeCreateHookInput
  | WorktreeRemoveHookInput
  | CwdChangedHookInput
  | FileChangedHookInput
  | DirectoryAddedHookInput
  | MessageDisplayHookInput
  | PreSkillShellCommandHookInput;

/**
 * A session is starting, or starting over.
 */
export type SessionStartHookInput = {
  hook_event_name: 'SessionStart';
  source: 'startup' | 'resume' | 'clear' | 'compact' | 'fork';
  agent_type?: string;
  model?: string;
  session_title?: string;
  /**
   * How long a resumed or forked session lay idle.
   */
  seconds_since_last_response?: number;
  /**
   * The size of the conversation that the next request will send.
   */
  context_tokens?: number;
  prompt_cache_likely_expired?: boolean;
  /**
   * Roughly what it costs to cache the conversation again.
   */
  estimated_cache_write_usd?: number;
} & BaseHookInput;

/**
 * What every hook is told.
 */
export type BaseHookInput = {
  session_id: string;
  /**
   * The file in which the session is saved.
   */
  transcript_path: string;
  cwd: string;
  /**
   * Shared by all the events that follow from one prompt.
   */
  prompt_id?: string;
  permission_mode?: string;
  /**
   * Set only inside a subagent.
   */
  agent_id?: string;
  /**
   * The name of the subagent, or of the agent that the session runs as.
   */
  agent_type?: string;
  /**
   * The reasoning effort of this turn.
   */
  effort?: HookEffort;
  /**
   * The model at work, which inside a subagent is the subagent's.
   */
  model?: string;
  context_window?: HookContextWindow;
};

type HookEffort = { level: string };

type HookContextWindow = { context_window_size: number };

/**
 * More lines of a reply are ready to be shown.
 */
export type MessageDisplayHookInput = {
  hook_event_name: 'MessageDisplay';
  turn_id: string;
  /**
   * The same for every piece of one reply. It is not the API's message id.
   */
  message_id: string;
  /**
   * Counts the pieces from 0.
   */
  index: number;
  /**
   * This is the last piece.
   */
  final: boolean;
  /**
   * The text that is new since the previous piece.
   */
  delta: string;
} & BaseHookInput;

/**
 * A subagent is about to finish. Blocking keeps it working.
 */
export type SubagentStopHookInput = {
  hook_event_name: 'SubagentStop';
  /**
   * The agent is only still working because a hook blocked an earlier stop. Check it to avoid a loop.
   */
  stop_hook_active: boolean;
  agent_id: string;
  /**
   * The file in which the subagent's own conversation is saved.
   */
  agent_transcript_path: string;
  agent_type: string;
  /**
   * The text that the agent ended on.
   */
  last_assistant_message?: string;
  /**
   * Work that is still running, and may wake the session.
   */
  background_tasks?: Array<BackgroundTaskSummary>;
  /**
   * Scheduled prompts that will wake the session.
   */
  session_crons?: Array<SessionCronSummary>;
} & BaseHookInput;

/**
 * A prompt that is scheduled for later.
 */
export type SessionCronSummary = {
  id: string;
  /**
   * In cron syntax.
   */
  schedule: string;
  recurring: boolean;
  prompt: string;
};

/**
 * A task that is running in the background.
 */
export type BackgroundTaskSummary = {
  id: string;
  /**
   * Such as `shell`, `subagent`, `monitor` or `workflow`. It decides which optional fields are set.
   */
  type: string;
  status: string;
  description: string;
  command?: string;
  agent_type?: string;
  server?: string;
  tool?: string;
  name?: string;
};

/**
 * A watched file has changed.
 */
export type FileChangedHookInput = {
  hook_event_name: 'FileChanged';
  file_path: string;
  event: 'change' | 'add' | 'unlink';
} & BaseHookInput;

/**
 * An MCP server's question has been answered. The hook can change the answer.
 */
export type ElicitationResultHookInput = {
  hook_event_name: 'ElicitationResult';
  mcp_server_name: string;
  elicitation_id?: string;
  mode?: 'form' | 'url';
  action: ElicitationAction;
  content?: Record<string, unknown>;
} & BaseHookInput;

type ElicitationAction = 'accept' | 'decline' | 'cancel';

/**
 * A tool has succeeded.
 */
export type PostToolUseHookInput = {
  hook_event_name: 'PostToolUse';
  tool_name: string;
  /**
   * The tool's arguments. The `/sdk-tools` entry has their types.
   */
  tool_input: unknown;
  /**
   * The tool's structured output.
   */
  tool_response: unknown;
  tool_use_id: string;
  /**
   * The time in the tool itself, without hooks or waiting for permission.
   */
  duration_ms?: number;
  /**
   * Set if the tool belongs to an MCP server.
   */
  mcp_server?: McpServerProvenance;
} & BaseHookInput;

/**
 * The MCP server behind a tool.
 */
export type McpServerProvenance = {
  /**
   * The key under which it was configured.
   */
  name: string;
  /**
   * What defined it: `sdk` for your own in-process servers, else `plugin`, `user`, `project` and so on.
   */
  source: string;
  /**
   * The Anthropic app that started the session claims this server as its own.
   */
  built_in?: true;
};

/**
 * A slash command or MCP prompt is being turned into a prompt.
 */
export type UserPromptExpansionHookInput = {
  hook_event_name: 'UserPromptExpansion';
  expansion_type: 'slash_command' | 'mcp_prompt';
  command_name: string;
  command_args: string;
  command_source?: string;
  prompt: string;
} & BaseHookInput;

/**
 * A session is ending.
 */
export type SessionEndHookInput = { hook_event_name: 'SessionEnd'; reason: ExitReason } & BaseHookInput;

/**
 * The session was given another directory to work in.
 */
export type DirectoryAddedHookInput = {
  hook_event_name: 'DirectoryAdded';
  directory: string;
  source: 'slash_command' | 'register_repo_root';
} & BaseHookInput;

/**
 * A worktree is needed. The hook creates it, and answers with its path.
 */
export type WorktreeCreateHookInput = { hook_event_name: 'WorktreeCreate'; name: string } & BaseHookInput;

/**
 * The CLI was asked to prepare or maintain a repository.
 */
export type SetupHookInput = { hook_event_name: 'Setup'; trigger: 'init' | 'maintenance' } & BaseHookInput;

/**
 * The main agent is about to end its turn. Blocking keeps it working.
 */
export type StopHookInput = {
  hook_event_name: 'Stop';
  /**
   * The agent is only still working because a hook blocked an earlier stop. Check it to avoid a loop.
   */
  stop_hook_active: boolean;
  /**
   * The text that the agent ended on.
   */
  last_assistant_message?: string;
  /**
   * Work that is still running, and may wake the session.
   */
  background_tasks?: Array<BackgroundTaskSummary>;
  /**
   * Scheduled prompts that will wake the session.
   */
  session_crons?: Array<SessionCronSummary>;
} & BaseHookInput;

/**
 * The model is about to change. The hook can refuse.
 */
export type PreModelSwitchHookInput = {
  hook_event_name: 'PreModelSwitch';
  from_model: string;
  to_model: string;
  /**
   * The name as it was given, or `null` for the default.
   */
  requested_model: string | null;
  source: 'command' | 'picker' | 'sdk';
  /**
   * The size of the conversation that the next request will send.
   */
  context_tokens: number;
  /**
   * The switch probably throws away a live prompt cache.
   */
  prompt_cache_warm: boolean;
  cache_ttl: '5m' | '1h';
  /**
   * Roughly what it costs to cache the conversation again.
   */
  estimated_cache_write_usd: number;
  pricing: 'configured' | 'catalog' | 'default';
} & BaseHookInput;

/**
 * A tool call needs approval. The hook can answer in the user's place.
 */
export type PermissionRequestHookInput = {
  hook_event_name: 'PermissionRequest';
  tool_name: string;
  /**
   * The tool's arguments. The `/sdk-tools` entry has their types.
   */
  tool_input: unknown;
  /**
   * Changes that would spare the user this question in future.
   */
  permission_suggestions?: Array<PermissionUpdate>;
  /**
   * Set if the tool belongs to an MCP server.
   */
  mcp_server?: McpServerProvenance;
} & BaseHookInput;

/**
 * The main agent's turn was cut short.
 */
export type InterruptHookInput = {
  hook_event_name: 'Interrupt';
  /**
   * Who did it. `session` means another Claude session.
   */
  source: 'user' | 'session' | 'system';
  reason: 'stop' | 'permission_denied' | 'rewind' | 'other';
  via?: 'terminal' | 'client';
} & BaseHookInput;

/**
 * A shell command written into a skill's text is about to run.
 */
export type PreSkillShellCommandHookInput = {
  hook_event_name: 'PreSkillShellCommand';
  /**
   * `Bash` or `PowerShell`.
   */
  tool_name: string;
  /**
   * The tool's arguments. The `/sdk-tools` entry has their types.
   */
  tool_input: SkillShellCommand;
  /**
   * An id for this command alone. The transcript has no such call.
   */
  tool_use_id: string;
  /**
   * The skill or slash command that contains it.
   */
  command_name: string;
  command_source?: string;
  invoked_by: 'user' | 'claude' | 'other';
} & BaseHookInput;

type SkillShellCommand = { command: string };

/**
 * The conversation is about to be summarized.
 */
export type PreCompactHookInput = {
  hook_event_name: 'PreCompact';
  trigger: 'manual' | 'auto';
  /**
   * The text after `/compact`, if any.
   */
  custom_instructions: string | null;
} & BaseHookInput;

/**
 * A CLAUDE.md or rules file was added to the context.
 */
export type InstructionsLoadedHookInput = {
  hook_event_name: 'InstructionsLoaded';
  file_path: string;
  memory_type: 'User' | 'Project' | 'Local' | 'Managed';
  load_reason: InstructionsLoadReason;
  globs?: Array<string>;
  /**
   * The file whose use caused the load.
   */
  trigger_file_path?: string;
  /**
   * The instructions file that included this one.
   */
  parent_file_path?: string;
} & BaseHookInput;

type InstructionsLoadReason =
  | 'session_start'
  | 'nested_traversal'
  | 'path_glob_match'
  | 'include'
  | 'compact';

/**
 * All the tool calls of one response are over, and the model is about to be asked again.
 */
export type PostToolBatchHookInput = {
  hook_event_name: 'PostToolBatch';
  tool_calls: Array<PostToolBatchToolCall>;
} & BaseHookInput;

/**
 * One call of a finished batch.
 */
export type PostToolBatchToolCall = {
  tool_name: string;
  /**
   * The tool's arguments. The `/sdk-tools` entry has their types.
   */
  tool_input: unknown;
  tool_use_id: string;
  tool_response?: unknown;
};

/**
 * A tool call was refused without the user being asked.
 */
export type PermissionDeniedHookInput = {
  hook_event_name: 'PermissionDenied';
  tool_name: string;
  /**
   * The tool's arguments. The `/sdk-tools` entry has their types.
   */
  tool_input: unknown;
  tool_use_id: string;
  reason: string;
  /**
   * Set if the tool belongs to an MCP server.
   */
  mcp_server?: McpServerProvenance;
} & BaseHookInput;

/**
 * An MCP server has a question for the user. The hook can answer it.
 */
export type ElicitationHookInput = {
  hook_event_name: 'Elicitation';
  mcp_server_name: string;
  message: string;
  mode?: 'form' | 'url';
  url?: string;
  elicitation_id?: string;
  requested_schema?: Record<string, unknown>;
} & BaseHookInput;

/**
 * A worktree is no longer needed.
 */
export type WorktreeRemoveHookInput = {
  hook_event_name: 'WorktreeRemove';
  worktree_path: string;
} & BaseHookInput;

/**
 * A tool is about to run. The hook can allow it, deny it or change its input.
 */
export type PreToolUseHookInput = {
  hook_event_name: 'PreToolUse';
  tool_name: string;
  /**
   * The tool's arguments. The `/sdk-tools` entry has their types.
   */
  tool_input: unknown;
  tool_use_id: string;
  /**
   * Set if the tool belongs to an MCP server.
   */
  mcp_server?: McpServerProvenance;
} & BaseHookInput;

/**
 * A task is being added to the task list.
 */
export type TaskCreatedHookInput = {
  hook_event_name: 'TaskCreated';
  task_id: string;
  task_subject: string;
  task_description?: string;
  teammate_name?: string;
  /**
   * @deprecated A session has only one team.
   */
  team_name?: string;
} & BaseHookInput;

/**
 * An API error has ended the turn.
 */
export type StopFailureHookInput = {
  hook_event_name: 'StopFailure';
  error: SDKAssistantMessageError;
  error_details?: string;
  /**
   * The text that the agent ended on.
   */
  last_assistant_message?: string;
} & BaseHookInput;

/**
 * A settings file or skill changed during the session.
 */
export type ConfigChangeHookInput = {
  hook_event_name: 'ConfigChange';
  source: ConfigChangeSource;
  file_path?: string;
} & BaseHookInput;

type ConfigChangeSource =
  | 'user_settings'
  | 'project_settings'
  | 'local_settings'
  | 'policy_settings'
  | 'skills';

/**
 * A prompt has arrived, and the model has not seen it yet.
 */
export type UserPromptSubmitHookInput = {
  hook_event_name: 'UserPromptSubmit';
  prompt: string;
  /**
   * Who or what sent it.
   */
  source?: 'user' | 'sdk' | 'system' | 'loop_wakeup' | 'schedule_wakeup' | 'poll_event';
  session_title?: string;
  /**
   * Images and documents that came with it.
   */
  attachments?: Array<PromptAttachment>;
} & BaseHookInput;

type PromptAttachment = { type: 'image' | 'document'; media_type?: string; file_path?: string };

/**
 * The conversation has been replaced by a summary.
 */
export type PostCompactHookInput = {
  hook_event_name: 'PostCompact';
  trigger: 'manual' | 'auto';
  compact_summary: string;
} & BaseHookInput;

/**
 * The working directory has changed.
 */
export type CwdChangedHookInput = {
  hook_event_name: 'CwdChanged';
  old_cwd: string;
  new_cwd: string;
} & BaseHookInput;

/**
 * A tool has failed.
 */
export type PostToolUseFailureHookInput = {
  hook_event_name: 'PostToolUseFailure';
  tool_name: string;
  /**
   * The tool's arguments. The `/sdk-tools` entry has their types.
   */
  tool_input: unknown;
  tool_use_id: string;
  error: string;
  /**
   * It failed because the turn was interrupted.
   */
  is_interrupt?: boolean;
  /**
   * The time in the tool itself, without hooks or waiting for permission.
   */
  duration_ms?: number;
  /**
   * Set if the tool belongs to an MCP server.
   */
  mcp_server?: McpServerProvenance;
} & BaseHookInput;

/**
 * A subagent is starting.
 */
export type SubagentStartHookInput = {
  hook_event_name: 'SubagentStart';
  agent_id: string;
  agent_type: string;
} & BaseHookInput;

/**
 * A task on the task list is being marked as done.
 */
export type TaskCompletedHookInput = {
  hook_event_name: 'TaskCompleted';
  task_id: string;
  task_subject: string;
  task_description?: string;
  teammate_name?: string;
  /**
   * @deprecated A session has only one team.
   */
  team_name?: string;
} & BaseHookInput;

/**
 * The model has changed.
 */
export type PostModelSwitchHookInput = {
  hook_event_name: 'PostModelSwitch';
  from_model: string;
  to_model: string;
  /**
   * The name as it was given, or `null` for the default.
   */
  requested_model: string | null;
  source: 'command' | 'picker' | 'sdk' | 'auto' | 'resume';
  /**
   * The size of the conversation that the next request will send.
   */
  context_tokens: number;
  /**
   * The switch probably throws away a live prompt cache.
   */
  prompt_cache_warm: boolean;
  cache_ttl: '5m' | '1h';
  /**
   * Roughly what it costs to cache the conversation again.
   */
  estimated_cache_write_usd: number;
  pricing: 'configured' | 'catalog' | 'default';
} & BaseHookInput;

/**
 * Claude Code wants the user's attention.
 */
export type NotificationHookInput = {
  hook_event_name: 'Notification';
  message: string;
  title?: string;
  notification_type: string;
} & BaseHookInput;

/**
 * A teammate has run out of work.
 */
export type TeammateIdleHookInput = {
  hook_event_name: 'TeammateIdle';
  teammate_name: string;
  /**
   * @deprecated A session has only one team.
   */
  team_name: string;
} & BaseHookInput;

/**
 * What a hook answers. `{}` changes nothing.
 */
export type HookJSONOutput = AsyncHookJSONOutput | SyncHookJSONOutput;

/**
 * An answer that the agent acts on before it carries on.
 */
export type SyncHookJSONOutput = {
  /**
   * `false` stops the agent.
   */
  continue?: boolean;
  /**
   * Keeps the hook's output out of the displayed transcript.
   */
  suppressOutput?: boolean;
  /**
   * Shown to the user when `continue` is `false`.
   */
  stopReason?: string;
  /**
   * `block` refuses what the event announced, such as a prompt or a stop.
   */
  decision?: 'approve' | 'block';
  /**
   * A warning for the user.
   */
  systemMessage?: string;
  /**
   * An escape sequence that sets the terminal's title or raises a notification.
   */
  terminalSequence?: string;
  /**
   * Explains `decision`.
   */
  reason?: string;
  /**
   * What only this event accepts. Its `hookEventName` must name the event.
   */
  hookSpecificOutput?: HookSpecificOutput;
};

type HookSpecificOutput =
  | PreToolUseHookSpecificOutput
  | UserPromptSubmitHookSpecificOutput
  | UserPromptExpansionHookSpecificOutput
  | SessionStartHookSpecificOutput
  | SetupHookSpecificOutput
  | PreModelSwitchHookSpecificOutput
  | PostModelSwitchHookSpecificOutput
  | SubagentStartHookSpecificOutput
  | PostToolUseHookSpecificOutput
  | PostToolUseFailureHookSpecificOutput
  | PostToolBatchHookSpecificOutput
  | StopHookSpecificOutput
  | SubagentStopHookSpecificOutput
  | PermissionDeniedHookSpecificOutput
  | NotificationHookSpecificOutput
  | PermissionRequestHookSpecificOutput
  | ElicitationHookSpecificOutput
  | ElicitationResultHookSpecificOutput
  | CwdChangedHookSpecificOutput
  | FileChangedHookSpecificOutput
  | WorktreeCreateHookSpecificOutput
  | MessageDisplayHookSpecificOutput
  | PreSkillShellCommandHookSpecificOutput;

/**
 * Says where the new worktree is.
 */
export type WorktreeCreateHookSpecificOutput = {
  hookEventName: 'WorktreeCreate';
  /**
   * An absolute path.
   */
  worktreePath: string;
};

/**
 * Adds to a tool's output, or replaces it.
 */
export type PostToolUseHookSpecificOutput = {
  hookEventName: 'PostToolUse';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
  /**
   * A note for auto mode's safety check.
   */
  classifierContext?: string;
  /**
   * What the model gets instead of the real output.
   */
  updatedToolOutput?: unknown;
  /**
   * Like `updatedToolOutput`, but only for MCP tools.
   */
  updatedMCPToolOutput?: unknown;
};

/**
 * Gives a subagent feedback, which it goes on to act on.
 */
export type SubagentStopHookSpecificOutput = {
  hookEventName: 'SubagentStop';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

/**
 * Decides on a change of model.
 */
export type PreModelSwitchHookSpecificOutput = {
  hookEventName: 'PreModelSwitch';
  permissionDecision?: PermissionBehavior;
  permissionDecisionReason?: string;
};

/**
 * Briefs the new model.
 */
export type PostModelSwitchHookSpecificOutput = {
  hookEventName: 'PostModelSwitch';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

/**
 * Chooses what to watch in the new directory.
 */
export type CwdChangedHookSpecificOutput = {
  hookEventName: 'CwdChanged';
  /**
   * Files that should raise `FileChanged` events.
   */
  watchPaths?: Array<string>;
};

/**
 * Replaces the user's answer to an MCP server.
 */
export type ElicitationResultHookSpecificOutput = {
  hookEventName: 'ElicitationResult';
  action?: ElicitationAction;
  content?: Record<string, unknown>;
};

/**
 * Answers a request for approval.
 */
export type PermissionRequestHookSpecificOutput = {
  hookEventName: 'PermissionRequest';
  decision: PermissionRequestDecision;
};

type PermissionRequestDecision =
  | {
      behavior: 'allow';
      updatedInput?: Record<string, unknown>;
      updatedPermissions?: Array<PermissionUpdate>;
    }
  | { behavior: 'deny'; message?: string; interrupt?: boolean };

/**
 * Changes how a reply is shown, but not what is saved.
 */
export type MessageDisplayHookSpecificOutput = {
  hookEventName: 'MessageDisplay';
  /**
   * Shown instead of `delta`.
   */
  displayContent?: string;
};

/**
 * Gives the main agent feedback, which it goes on to act on.
 */
export type StopHookSpecificOutput = {
  hookEventName: 'Stop';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

/**
 * Answers an MCP server's question.
 */
export type ElicitationHookSpecificOutput = {
  hookEventName: 'Elicitation';
  action?: ElicitationAction;
  content?: Record<string, unknown>;
};

/**
 * Reports on the setup.
 */
export type SetupHookSpecificOutput = {
  hookEventName: 'Setup';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

/**
 * Follows up on a refused tool call.
 */
export type PermissionDeniedHookSpecificOutput = {
  hookEventName: 'PermissionDenied';
  /**
   * Tells the model that it may try again.
   */
  retry?: boolean;
};

/**
 * Prepares a session.
 */
export type SessionStartHookSpecificOutput = {
  hookEventName: 'SessionStart';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
  initialUserMessage?: string;
  /**
   * Renames the session.
   */
  sessionTitle?: string;
  /**
   * Files that should raise `FileChanged` events.
   */
  watchPaths?: Array<string>;
  /**
   * Looks for skills again, to find those that the hook installed.
   */
  reloadSkills?: boolean;
};

/**
 * Briefs a new subagent.
 */
export type SubagentStartHookSpecificOutput = {
  hookEventName: 'SubagentStart';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

/**
 * Follows up on a notification.
 */
export type NotificationHookSpecificOutput = {
  hookEventName: 'Notification';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

/**
 * Adds to a prompt.
 */
export type UserPromptSubmitHookSpecificOutput = {
  hookEventName: 'UserPromptSubmit';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
  /**
   * Renames the session.
   */
  sessionTitle?: string;
  /**
   * Leaves the prompt out of the message that says it was blocked.
   */
  suppressOriginalPrompt?: boolean;
};

/**
 * Decides on a shell command in a skill.
 */
export type PreSkillShellCommandHookSpecificOutput = {
  hookEventName: 'PreSkillShellCommand';
  /**
   * Anything but `allow` stops the command.
   */
  permissionDecision?: HookPermissionDecision;
  permissionDecisionReason?: string;
  /**
   * The command cannot be changed: setting this stops it.
   */
  updatedInput?: Record<string, unknown>;
};

/**
 * A hook's verdict on a tool call. `defer` ends the turn, leaving the call for a resumed session.
 */
export type HookPermissionDecision = 'allow' | 'deny' | 'ask' | 'defer';

/**
 * Chooses what to watch from now on.
 */
export type FileChangedHookSpecificOutput = {
  hookEventName: 'FileChanged';
  /**
   * Files that should raise `FileChanged` events.
   */
  watchPaths?: Array<string>;
};

/**
 * Adds to a tool's error.
 */
export type PostToolUseFailureHookSpecificOutput = {
  hookEventName: 'PostToolUseFailure';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

/**
 * Adds to the results of a batch of tool calls.
 */
export type PostToolBatchHookSpecificOutput = {
  hookEventName: 'PostToolBatch';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

/**
 * Decides on a tool call, or changes it.
 */
export type PreToolUseHookSpecificOutput = {
  hookEventName: 'PreToolUse';
  /**
   * Without one, the usual rules decide.
   */
  permissionDecision?: HookPermissionDecision;
  /**
   * After a denial, the model reads this.
   */
  permissionDecisionReason?: string;
  /**
   * Runs the tool with this input instead.
   */
  updatedInput?: Record<string, unknown>;
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

/**
 * Adds to an expanded command.
 */
export type UserPromptExpansionHookSpecificOutput = {
  hookEventName: 'UserPromptExpansion';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
  /**
   * Leaves the prompt out of the message that says it was blocked.
   */
  suppressOriginalPrompt?: boolean;
};

/**
 * Lets the agent carry on without waiting for the hook's work.
 */
export type AsyncHookJSONOutput = { async: true; asyncTimeout?: number };

/**
 * An MCP server's question for the user.
 */
export type ElicitationRequest = {
  serverName: string;
  /**
   * The question to show.
   */
  message: string;
  /**
   * `form` asks for values that fit `requestedSchema`; `url` asks the user to visit `url`.
   */
  mode?: 'form' | 'url';
  url?: string;
  /**
   * Matches a `url` request to its later `elicitation_complete` message.
   */
  elicitationId?: string;
  /**
   * A JSON Schema for the form's values.
   */
  requestedSchema?: Record<string, unknown>;
  /**
   * A heading, if the server is asking for a permission.
   */
  title?: string;
  displayName?: string;
  description?: string;
};

/**
 * The user's answer to an MCP server.
 */
export type ElicitationResult = ElicitResult;

/**
 * A dialog that the CLI wants shown, and waits on.
 */
export type UserDialogRequest = {
  /**
   * Which dialog it is. New kinds appear over time: answer `cancelled` to those you don't know.
   */
  dialogKind: string;
  /**
   * What to show. Each kind has its own shape.
   */
  payload: Record<string, unknown>;
  /**
   * The tool call that the dialog is about, if any.
   */
  toolUseID?: string;
};

/**
 * How a dialog ended. After `cancelled`, the CLI takes the dialog's default.
 */
export type UserDialogResult = { behavior: 'completed'; result: unknown } | { behavior: 'cancelled' };

/**
 * The account that the session runs under. With a cloud provider, only `apiProvider` is known.
 */
export type AccountInfo = {
  email?: string;
  organization?: string;
  subscriptionType?: string;
  tokenSource?: string;
  apiKeySource?: string;
  /**
   * Who serves the model. `firstParty` is Anthropic's own API.
   */
  apiProvider?: ApiProvider;
};

type ApiProvider =
  | 'firstParty'
  | 'bedrock'
  | 'vertex'
  | 'foundry'
  | 'anthropicAws'
  | 'anthropicGoogleCloud'
  | 'mantle'
  | 'gateway';

/**
 * A model that the session can switch to.
 */
export type ModelInfo = {
  /**
   * What to pass as `model`. It may be an alias.
   */
  value: string;
  /**
   * The full id behind `value`.
   */
  resolvedModel?: string;
  displayName: string;
  description: string;
  supportsEffort?: boolean;
  supportedEffortLevels?: Array<unknown>;
  /**
   * Whether the model can choose for itself how much to think.
   */
  supportsAdaptiveThinking?: boolean;
  supportsFastMode?: boolean;
  supportsAutoMode?: boolean;
};

/**
 * A subagent that the model can delegate to.
 */
export type AgentInfo = {
  name: string;
  /**
   * Tells the model when to pick it.
   */
  description: string;
  /**
   * An alias, a model id or `inherit`.
   */
  model?: string;
};

/**
 * An MCP server and how its connection is doing.
 */
export type McpServerStatus = {
  /**
   * The key under which it was configured.
   */
  name: string;
  status: 'connected' | 'failed' | 'needs-auth' | 'pending' | 'disabled';
  /**
   * What the server calls itself, once connected.
   */
  serverInfo?: McpServerIdentity;
  /**
   * Why the connection failed.
   */
  error?: string;
  config?: McpServerStatusConfig;
  /**
   * The level of configuration that holds it, such as `project` or `user`.
   */
  scope?: string;
  /**
   * What defined it. See `McpServerProvenance`.
   */
  source?: string;
  /**
   * Its tools, once connected.
   */
  tools?: Array<McpToolSummary>;
};

type McpServerIdentity = { name: string; version: string };

/**
 * A server's configuration as the CLI reports it.
 */
export type McpServerStatusConfig = unknown | McpClaudeAIProxyServerConfig;

/**
 * A connector that is reached through claude.ai.
 */
export type McpClaudeAIProxyServerConfig = {
  type: 'claudeai-proxy';
  url: string;
  id: string;
  /**
   * The most that one tool call may take, in milliseconds.
   */
  timeout?: number;
};

type McpToolHints = { readOnly?: boolean; destructive?: boolean; openWorld?: boolean };

type McpToolSummary = {
  name: string;
  description?: string;
  annotations?: McpToolHints;
  /**
   * The MCP Apps part of the tool's metadata.
   */
  _meta?: Record<string, unknown>;
};

/**
 * What `setMcpServers()` changed.
 */
export type McpSetServersResult = {
  added: Array<string>;
  removed: Array<string>;
  /**
   * The reason for each server that could not connect, by name.
   */
  errors: Record<string, string>;
};

/**
 * The level at which a piece of configuration is stored.
 */
export type ConfigScope = 'local' | 'user' | 'project';

/**
 * What `readMcpResource()` read.
 */
export type SDKControlMcpReadResourceResponse = { contents: Array<McpResourceContents> };

type McpResourceContents = {
  uri: string;
  mimeType?: string;
  text?: string;
  /**
   * Binary contents, in base64.
   */
  blob?: string;
  _meta?: Record<string, unknown>;
};

/**
 * The session's cost and the state of the plan's limits. Its shape is experimental.
 */
export type SDKControlGetUsageResponse = {
  session: SessionTotals;
  /**
   * The claude.ai plan, or `null` with an API key or a cloud provider.
   */
  subscription_type: string | null;
  /**
   * Whether plan limits apply to this session at all.
   */
  rate_limits_available: boolean;
  rate_limits: PlanLimits | null;
  /**
   * What drove usage, judging by the transcripts on this machine.
   */
  behaviors: UsageBehaviors | null;
};

type UsageBehaviors = {
  /**
   * The past 24 hours.
   */
  day: UsagePeriod;
  /**
   * The past seven days.
   */
  week: UsagePeriod;
};

type UsagePeriod = {
  request_count: number;
  session_count: number;
  /**
   * These overlap, so their shares can exceed 100 in total.
   */
  behaviors: Array<BehaviorShare>;
  recommendations?: Array<UsageRecommendation>;
  /**
   * Messages to send that would carry out some of the recommendations.
   */
  fix?: UsageFix;
  agents: Array<NamedShare>;
  skills: Array<NamedShare>;
  plugins: Array<NamedShare>;
  mcp_servers: Array<NamedShare>;
};

type UsageRecommendation = { key: string; pct: number; title: string; detail?: string };

type NamedShare = { name: string; pct: number };

type UsageBehavior =
  | 'cache_miss'
  | 'long_context'
  | 'subagent_heavy'
  | 'high_parallel'
  | 'cron'
  | 'max_effort'
  | 'workflow'
  | 'always_on_context'
  | 'large_tool_results';

type BehaviorShare = { key: UsageBehavior; pct: number; count: number };

type UsageFix = { keys: Array<string>; messages: Array<string> };

type PlanLimits = {
  five_hour?: LimitWindow | null;
  seven_day?: LimitWindow | null;
  seven_day_oauth_apps?: LimitWindow | null;
  seven_day_opus?: LimitWindow | null;
  seven_day_sonnet?: LimitWindow | null;
  /**
   * Weekly limits on single models.
   */
  model_scoped?: Array<ModelLimitWindow>;
  extra_usage?: ExtraUsage | null;
};

type ModelLimitWindow = {
  display_name: string;
  utilization: number | null;
  utilization_precise?: number | null;
  resets_at: string | null;
};

type LimitWindow = {
  /**
   * How much is used, from 0 to 100.
   */
  utilization: number | null;
  /**
   * The same with one decimal, for display only.
   */
  utilization_precise?: number | null;
  /**
   * An ISO 8601 time.
   */
  resets_at: string | null;
};

/**
 * What fills the context window, by category.
 */
export type SDKControlGetContextUsageResponse = {
  categories: Array<CategoryTokens>;
  /**
   * An estimate of the tokens in use.
   */
  totalTokens: number;
  maxTokens: number;
  rawMaxTokens: number;
  percentage: number;
  /**
   * The same figures laid out as the grid that `/context` draws.
   */
  gridRows: Array<Array<ContextGridSquare>>;
  model: string;
  memoryFiles: Array<MemoryFileTokens>;
  mcpTools: Array<McpToolTokens>;
  mcpInstructions?: Array<McpServerTokens>;
  deferredBuiltinTools?: Array<DeferredToolTokens>;
  systemTools?: Array<NamedTokens>;
  systemPromptSections?: Array<NamedTokens>;
  agents: Array<AgentTokens>;
  slashCommands?: CommandTotals;
  skills?: SkillTotals;
  /**
   * The number of tokens at which the conversation is compacted.
   */
  autoCompactThreshold?: number;
  isAutoCompactEnabled: boolean;
  messageBreakdown?: MessageTokens;
  /**
   * The API's own count, or `null` while there is none.
   */
  apiUsage: ApiTokens | null;
};

type AgentTokens = { agentType: string; source: string; pluginId?: string; path?: string; tokens: number };

type SkillTotals = {
  totalSkills: number;
  includedSkills: number;
  tokens: number;
  skillFrontmatter: Array<SkillTokens>;
};

type SkillTokens = {
  name: string;
  source: string;
  pluginName?: string;
  pluginId?: string;
  path?: string;
  tokens: number;
};

type NamedTokens = { name: string; tokens: number };

type MessageTokens = {
  toolCallTokens: number;
  toolResultTokens: number;
  attachmentTokens: number;
  assistantMessageTokens: number;
  userMessageTokens: number;
  redirectedContextTokens: number;
  unattributedTokens: number;
  toolCallsByType: Array<ToolCallTokens>;
  attachmentsByType: Array<NamedTokens>;
};

type ToolCallTokens = { name: string; callTokens: number; resultTokens: number };

type CommandTotals = { totalCommands: number; includedCommands: number; tokens: number };

type ContextGridSquare = {
  color: string;
  isFilled: boolean;
  categoryName: string;
  tokens: number;
  percentage: number;
  squareFullness: number;
};

type McpToolTokens = { name: string; serverName: string; tokens: number; isLoaded?: boolean };

type CategoryTokens = {
  id?: ContextCategoryId;
  name: string;
  tokens: number;
  color: string;
  isDeferred?: boolean;
  kind: ContextCategoryKind;
};

type McpServerTokens = { serverName: string; tokens: number };

type DeferredToolTokens = { name: string; tokens: number; isLoaded: boolean };

type ApiTokens = {
  input_tokens: number;
  output_tokens: number;
  cache_creation_input_tokens: number;
  cache_read_input_tokens: number;
};

/**
 * A request to the other side, which either the SDK or the CLI may send.
 */
export type SDKControlRequest = {
  type: 'control_request';
  /**
   * The answer repeats this.
   */
  request_id: string;
  request: SDKControlRequestInner;
};

/**
 * What a control request asks for. Narrow it on `subtype`.
 */
type SDKControlRequestInner =
  | { subtype: 'interrupt'; cancel_queued?: boolean }
  | {
      subtype: 'can_use_tool';
      tool_name: string;
      mcp_server?: McpServerProvenance;
      input: Record<string, unknown>;
      permission_suggestions?: Array<PermissionUpdate>;
      blocked_path?: string;
      decision_reason?: string;
      decision_reason_type?: DecisionReasonType;
      classifier_approvable?: boolean;
      suppress_always_allow_rule?: boolean;
      default_to_no?: boolean;
      non_blocking?: true;
      auto_mode_unchecked?: true;
      matched_ask_rule?: MatchedAskRule;
      title?: string;
      display_name?: string;
      tool_use_id: string;
      agent_id?: string;
      description?: string;
      requires_user_interaction?: boolean;
    }
  | {
      subtype: 'initialize';
      hooks?: { [key in HookEvent]?: Array<SDKHookCallbackMatcher> };
      sdkMcpServers?: Array<string>;
      sdkMcpServerConfigs?: Record<string, SdkMcpServerOptions>;
      sdkMcpServerManifests?: Record<string, SdkMcpServerManifest>;
      sdkMcpServerManifestsOrigin?: 'host_per_send';
      jsonSchema?: Record<string, unknown>;
      systemPrompt?: Array<string>;
      appendSystemPrompt?: string;
      systemPromptSnapshot?: boolean;
      planModeInstructions?: string;
      toolAliases?: Record<string, string>;
      excludeDynamicSections?: boolean;
      agents?: Record<string, unknown>;
      title?: string;
      skills?: Array<string>;
      promptSuggestions?: boolean;
      agentProgressSummaries?: boolean;
      forwardSubagentText?: boolean;
      supportedDialogKinds?: Array<string>;
      perTaskStopAffordance?: boolean;
      askWhenAutoModeCannotCheck?: boolean;
      plugins?: Array<unknown>;
      mcpServers?: Record<string, unknown>;
      settings?: Record<string, unknown>;
    }
  | { subtype: 'set_permission_mode'; mode: PermissionMode }
  | { subtype: 'set_model'; model?: string | null }
  | {
      subtype: 'set_max_thinking_tokens';
      max_thinking_tokens?: number | null;
      thinking_display?: 'summarized' | 'omitted' | 'highlights' | null;
    }
  | { subtype: 'rename_session'; title: string; source?: 'remote' | 'host' | 'model'; session_id?: string }
  | { subtype: 'set_color'; color: string }
  | { subtype: 'mcp_status'; liveReply?: boolean }
  | { subtype: 'get_context_usage'; detail?: 'summary' | 'full' }
  | { subtype: 'get_session_cost' }
  | { subtype: 'list_models' }
  | { subtype: 'get_usage'; skip_behaviors?: boolean }
  | { subtype: 'get_binary_version' }
  | {
      subtype: 'mcp_call';
      tool: string;
      arguments?: Record<string, unknown>;
      soft_error_result?: boolean;
      expires_at?: string;
      timeout_ms?: number;
      result_not_for_model?: boolean;
      check_permissions?: boolean;
      input_files?: Array<McpCallInputFile>;
      output_files?: Array<McpCallOutputFile>;
    }
  | { subtype: 'file_suggestions'; query: string }
  | { subtype: 'hook_callback'; callback_id: string; input: HookInput; tool_use_id?: string }
  | { subtype: 'mcp_message'; server_name: string; message: JSONRPCMessage }
  | { subtype: 'rewind_files'; user_message_id: string; dry_run?: boolean }
  | { subtype: 'cancel_async_message'; message_uuid: string }
  | { subtype: 'read_file'; path: string; max_bytes?: number; encoding?: 'utf-8' | 'base64' }
  | { subtype: 'seed_read_state'; path: string; mtime: number }
  | { subtype: 'mcp_set_servers'; servers: Record<string, unknown> }
  | {
      subtype: 'register_repo_root';
      directory: string;
      reload_claude_md?: boolean;
      reload_plugins?: boolean;
      reload_skills?: boolean;
    }
  | {
      subtype: 'reload_plugins';
      hold_on_cache_impact?: boolean;
      add_plugins?: Array<unknown>;
      refuse_if_busy?: boolean;
    }
  | { subtype: 'reload_skills' }
  | { subtype: 'reload_output_styles' }
  | { subtype: 'mcp_reconnect'; serverName: string }
  | { subtype: 'mcp_toggle'; serverName: string; enabled: boolean }
  | { subtype: 'set_has_subscribers'; has_subscribers: boolean | null }
  | { subtype: 'stop_task'; task_id: string }
  | { subtype: 'background_tasks'; tool_use_id?: string }
  | { subtype: 'get_task_output'; task_id: string }
  | { subtype: 'apply_flag_settings'; settings: Record<string, unknown> }
  | { subtype: 'get_settings' }
  | { subtype: 'get_hooks_listing' }
  | {
      subtype: 'update_settings';
      source: 'localSettings' | 'userSettings' | 'projectConfig';
      settings: Record<string, unknown>;
    }
  | {
      subtype: 'elicitation';
      mcp_server_name: string;
      message: string;
      mode?: 'form' | 'url';
      url?: string;
      elicitation_id?: string;
      requested_schema?: Record<string, unknown>;
      property_order?: Array<string>;
      title?: string;
      display_name?: string;
      description?: string;
    }
  | {
      subtype: 'request_user_dialog';
      dialog_kind: string;
      payload: Record<string, unknown>;
      tool_use_id?: string;
    }
  | { subtype: 'list_permission_rules'; liveReply?: boolean }
  | { subtype: 'mcp_read_resource'; serverName: string; uri: string };

type MatchedAskRule = { source: string; tool_name: string; rule_content?: string };

type SdkMcpServerManifest = {
  initializeResult: Record<string, unknown>;
  toolsListResult?: Record<string, unknown>;
};

type McpCallOutputFile = { name: string; lane_path: string; if_match?: string };

type McpCallInputFile = { name: string; lane_path: string };

/**
 * Hooks as the CLI knows them: by id.
 */
type SDKHookCallbackMatcher = {
  matcher?: string;
  hookCallbackIds: Array<string>;
  timeout?: number;
  onFailure?: 'continue' | 'block';
};

type DecisionReasonType =
  | 'rule'
  | 'mode'
  | 'subcommandResults'
  | 'permissionPromptTool'
  | 'hook'
  | 'asyncAgent'
  | 'sandboxOverride'
  | 'workingDir'
  | 'safetyCheck'
  | 'classifier'
  | 'other';

type SdkMcpServerOptions = { timeout?: number; tools?: Array<unknown> };

/**
 * The answer to a control request.
 */
export type SDKControlResponse = { type: 'control_response'; response: ControlOutcome };

type ControlOutcome =
  | {
      subtype: 'success';
      request_id: string;
      response?: Record<string, unknown>;
      pending_permission_requests?: Array<SDKControlRequest>;
      pending_user_dialog_requests?: Array<SDKControlRequest>;
      pending_elicitation_requests?: Array<SDKControlRequest>;
    }
  | {
      subtype: 'error';
      request_id: string;
      error: string;
      pending_permission_requests?: Array<SDKControlRequest>;
      pending_user_dialog_requests?: Array<SDKControlRequest>;
      pending_elicitation_requests?: Array<SDKControlRequest>;
    };

/**
 * What the CLI reports once it has started.
 */
export type SDKControlInitializeResponse = {
  commands: Array<SlashCommand>;
  agents: Array<AgentInfo>;
  output_style: string;
  available_output_styles: Array<string>;
  models: Array<ModelInfo>;
  account: AccountInfo;
  /**
   * A turn will begin without a prompt, to run a tool call that was deferred.
   */
  resumes_deferred_tool?: true;
  /**
   * Whether the request's hooks were taken up. The other `_applied` fields are alike.
   */
  hooks_applied?: boolean;
  /**
   * Whether this CLI obeys a hook matcher's `onFailure`.
   */
  hook_on_failure_supported?: boolean;
  plugins_applied?: boolean;
  settings_applied?: boolean;
  mcp_servers_applied?: boolean;
  sdk_mcp_manifests_parked?: Record<string, ManifestOutcome>;
  claude_code_version?: string;
  fast_mode_state?: FastModeState;
  fast_mode_disabled_reason?: FastModeDisabledReason;
};

type ManifestOutcome =
  | 'parked'
  | 'already_connected'
  | 'protocol_version_mismatch'
  | 'malformed'
  | 'not_honoured';

/**
 * What an interrupt did to the prompts that were waiting.
 */
export type SDKControlInterruptResponse = {
  /**
   * The `uuid` of each that will still run.
   */
  still_queued: Array<string>;
  /**
   * The `uuid` of each that was dropped.
   */
  cancelled?: Array<string>;
};

/**
 * The outcome of `setPermissionMode()`.
 */
export type SDKControlSetPermissionModeResponse = {
  /**
   * The mode now in force. It is not always the one requested.
   */
  mode?: PermissionMode;
};

/**
 * What `readFile()` read.
 */
export type SDKControlReadFileResponse = {
  contents: string;
  absPath: string;
  /**
   * The file is longer than `maxBytes`.
   */
  truncated?: boolean;
  /**
   * Absent if `contents` is plain text.
   */
  encoding?: 'base64';
  /**
   * The file is not valid UTF-8, so `contents` has replacement characters.
   */
  lossy?: boolean;
};

/**
 * What `rewindFiles()` did or, in a dry run, would do.
 */
export type RewindFilesResult = {
  canRewind: boolean;
  /**
   * Why it cannot rewind.
   */
  error?: string;
  filesChanged?: Array<string>;
  /**
   * In lines.
   */
  insertions?: number;
  /**
   * In lines.
   */
  deletions?: number;
  /**
   * How many files were left alone because they are now links or otherwise unsafe to write.
   */
  skippedLinks?: number;
  /**
   * How many files were left alone for lack of a backup.
   */
  skippedForFailedBackup?: number;
};

/**
 * What the session has after `reloadPlugins()`.
 */
export type SDKControlReloadPluginsResponse = {
  commands: Array<SlashCommand>;
  agents: Array<AgentInfo>;
  plugins: Array<ReloadedPlugin>;
  mcpServers: Array<McpServerStatus>;
  error_count: number;
  /**
   * Nothing was reloaded, because of `holdOnCacheImpact`.
   */
  held?: boolean;
  /**
   * How the reload would have changed the tools.
   */
  cache_impact?: ReloadCacheImpact;
};

type ReloadCacheImpact = {
  mcp_servers_added: Array<string>;
  mcp_servers_removed: Array<string>;
  lsp_tool_change: 'adds' | 'may-add' | 'removes' | 'may-remove' | null;
};

type ReloadedPlugin = { name: string; path: string; source?: string; version?: string };

/**
 * The skills after `reloadSkills()`.
 */
export type SDKControlReloadSkillsResponse = { skills: Array<SlashCommand> };

/**
 * The output styles after `reloadOutputStyles()`.
 */
export type SDKControlReloadOutputStylesResponse = { available_output_styles: Array<string> };

/**
 * Names one transcript in a store.
 */
export type SessionKey = {
  /**
   * The project's folder name: its path with `-` for all but letters and digits, or `CLAUDE_CODE_PROJECT_DIR_NAME`.
   */
  projectKey: string;
  sessionId: string;
  /**
   * Absent for the main transcript, and like `subagents/agent-ID` for any other. Never empty.
   */
  subpath?: string;
};

/**
 * One line of a transcript. A store keeps it whole, as JSON, and need not understand it.
 */
export type SessionStoreEntry = {
  type: string;
  /**
   * Messages have one. Notes such as titles and modes may not.
   */
  uuid?: string;
  /**
   * In ISO 8601.
   */
  timestamp?: string;
} & Record<string, unknown>;

/**
 * When entries go to the store: `batched` at the end of a turn or after 500 entries or 1 MiB, `eager` as they come.
 */
export type SessionStoreFlush = 'batched' | 'eager';

/**
 * What `foldSessionSummary` keeps of a session, so that it can be listed without being loaded.
 */
export type SessionSummaryEntry = {
  sessionId: string;
  /**
   * When it was stored, on the clock of the store's `listSessions`. A summary older than its session is not used.
   */
  mtime: number;
  /**
   * To be stored and returned as it is.
   */
  data: Record<string, unknown>;
};

export type ImportSessionToStoreOptions = {
  /**
   * The session's project. Without it every project is searched, and the copy is filed under the current directory's.
   */
  dir?: string;
  /**
   * The config folder to read. Defaults to `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
   */
  configDir?: string;
  /**
   * Whether to copy the subagents' transcripts too. Defaults to true.
   */
  includeSubagents?: boolean;
  /**
   * The most entries in one `append`. Defaults to 500. A batch also ends once it reaches 1 MiB.
   */
  batchSize?: number;
};

export * from './dist/index.js';
