//! The union of all messages.

use super::*;
use crate::wire::*;

/// Anything that a query yields. Narrow it on `type`, then on `subtype`.
///
/// A newer CLI may send kinds and fields that are not declared here. They are passed on unchanged.
#[wire(export, union)]
pub enum SDKMessage {
    Assistant(SDKAssistantMessage),
    // Before `User`, whose tag it shares.
    UserMessageReplay(SDKUserMessageReplay),
    User(SDKUserMessage),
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
    // TypeScript's union leaves the rest out, as the official one does. With them, an app's exhaustive `switch`
    // would stop compiling, and so would passing a message to a library that takes the official type.
    #[ts(skip)]
    CommandLifecycle(SDKCommandLifecycleMessage),
    #[ts(skip)]
    Attachment(SDKAttachmentMessage),
    #[ts(skip)]
    ActiveGoal(SDKActiveGoalMessage),
}
