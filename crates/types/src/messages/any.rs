//! The union of all messages.

use ts_rs::TS;

use super::conversation::{
    SDKAssistantMessage, SDKPartialAssistantMessage, SDKUserMessage, SDKUserMessageReplay,
};
use super::notices::{
    SDKAPIRetryMessage, SDKElicitationCompleteMessage, SDKFilesPersistedEvent, SDKInformationalMessage,
    SDKLocalCommandOutputMessage, SDKMemoryRecallMessage, SDKMirrorErrorMessage,
    SDKModelRefusalFallbackMessage, SDKModelRefusalNoFallbackMessage, SDKNotificationMessage,
    SDKPermissionDeniedMessage, SDKPromptSuggestionMessage, SDKRateLimitEvent, SDKSessionWritesLostMessage,
    SDKThinkingTokensMessage,
};
use super::result::SDKResultMessage;
use super::session::{
    SDKAuthStatusMessage, SDKCommandsChangedMessage, SDKCompactBoundaryMessage, SDKConversationResetMessage,
    SDKPluginInstallMessage, SDKSessionStateChangedMessage, SDKStatusMessage, SDKSystemMessage,
    SDKWorkerShuttingDownMessage,
};
use super::tasks::{
    SDKBackgroundTasksChangedMessage, SDKControlRequestProgressMessage, SDKHookProgressMessage,
    SDKHookResponseMessage, SDKHookStartedMessage, SDKTaskNotificationMessage, SDKTaskProgressMessage,
    SDKTaskStartedMessage, SDKTaskUpdatedMessage, SDKToolProgressMessage, SDKToolUseSummaryMessage,
};
use crate::exports;

exports![SDKMessage];

/// Anything that a query yields. Narrow it on `type`, then on `subtype`.
///
/// A newer CLI may send kinds and fields that are not declared here. They are passed on unchanged.
#[derive(TS)]
#[ts(untagged)]
pub enum SDKMessage {
    Assistant(SDKAssistantMessage),
    User(SDKUserMessage),
    UserMessageReplay(SDKUserMessageReplay),
    Result(SDKResultMessage),
    System(SDKSystemMessage),
    PartialAssistant(SDKPartialAssistantMessage),
    CompactBoundary(SDKCompactBoundaryMessage),
    Status(SDKStatusMessage),
    ApiRetry(SDKAPIRetryMessage),
    ControlRequestProgress(SDKControlRequestProgressMessage),
    ModelRefusalFallback(SDKModelRefusalFallbackMessage),
    ModelRefusalNoFallback(SDKModelRefusalNoFallbackMessage),
    LocalCommandOutput(SDKLocalCommandOutputMessage),
    HookStarted(SDKHookStartedMessage),
    HookProgress(SDKHookProgressMessage),
    HookResponse(SDKHookResponseMessage),
    PluginInstall(SDKPluginInstallMessage),
    ToolProgress(SDKToolProgressMessage),
    AuthStatus(SDKAuthStatusMessage),
    TaskNotification(SDKTaskNotificationMessage),
    TaskStarted(SDKTaskStartedMessage),
    TaskUpdated(SDKTaskUpdatedMessage),
    TaskProgress(SDKTaskProgressMessage),
    BackgroundTasksChanged(SDKBackgroundTasksChangedMessage),
    ThinkingTokens(SDKThinkingTokensMessage),
    SessionStateChanged(SDKSessionStateChangedMessage),
    WorkerShuttingDown(SDKWorkerShuttingDownMessage),
    CommandsChanged(SDKCommandsChangedMessage),
    Notification(SDKNotificationMessage),
    FilesPersistedEvent(SDKFilesPersistedEvent),
    ToolUseSummary(SDKToolUseSummaryMessage),
    MemoryRecall(SDKMemoryRecallMessage),
    RateLimitEvent(SDKRateLimitEvent),
    ElicitationComplete(SDKElicitationCompleteMessage),
    PermissionDenied(SDKPermissionDeniedMessage),
    PromptSuggestion(SDKPromptSuggestionMessage),
    MirrorError(SDKMirrorErrorMessage),
    Informational(SDKInformationalMessage),
    ConversationReset(SDKConversationResetMessage),
    SessionWritesLost(SDKSessionWritesLostMessage),
}
