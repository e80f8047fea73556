// Every way in which our declarations are meant to differ from the official ones, as the report words it.

const each = (kind: string, paths: string[]) => paths.map((path) => `${kind} ${path}`);

export const INTENDED: string[] = [
  // Remote Control hosting is out of scope.
  ...each('missing', [
    'loadRemoteControlHost',
    'RemoteControlHost',
    'EnvironmentCall',
    'EnvironmentCalls',
    'FolderOffer',
    'SessionsWatch',
    'SessionsWatchApi',
    'SessionsWatchDeps',
    'SessionsWatchEnd',
    'SessionsWatchFrame',
    'SessionsWatchState',
    'SessionsWatchTiming',
  ]),

  // Errors have classes and fields. The official SDK has one class, and sets `errorClass` without declaring it.
  ...each('extra', [
    'ClaudeSDKError',
    'CLIConnectionError',
    'CLIJSONDecodeError',
    'CLINotFoundError',
    'ProcessError',
    'ResultError',
    'AbortError.prototype.errorClass',
  ]),
  'official unassignable AbortError',

  // A class with private members is assignable only to itself.
  'official unassignable InMemorySessionStore',
  'ours unassignable InMemorySessionStore',

  // For hosts with one config folder for each tenant.
  ...each('extra', [
    'ForkSessionOptions.configDir',
    'GetSessionInfoOptions.configDir',
    'GetSessionMessagesOptions.configDir',
    'GetSubagentMessagesOptions.configDir',
    'ImportSessionToStoreOptions.configDir',
    'ListSessionsOptions.configDir',
    'ListSubagentsOptions.configDir',
    'ResolveSettingsOptions.configDir',
    'SessionMutationOptions.configDir',
    'UsageStatsOptions.configDir',
  ]),

  // One writer for a session, and no turn lost.
  ...each('extra', [
    'InMemorySessionStore.prototype.acquire',
    'InMemorySessionStore.prototype.append(2)',
    'SessionError',
    'SessionLease',
    'SessionStore.acquire',
    'SessionStore.append(2)',
    'recoverUnsavedEntries',
  ]),

  // What loads, and why the rest does not.
  ...each('extra', ['diagnose', 'Diagnosis']),

  // For chat pages.
  'extra GetSessionMessagesOptions.includeCompacted',

  // Limits on a run.
  ...each('extra', ['Options.idleTimeoutMs', 'Options.maxMessageBytes', 'Options.startupTimeoutMs']),

  // Keeps the operator's key from a tenant's commands.
  ...each('extra', ['Options.hideCredentials']),

  // A query has more members, so an official one can't stand in for it, nor for anything that yields one.
  ...each('extra', ['Query.exited', 'Query.pid', 'Query.request']),
  ...each('official unassignable', ['Query', 'query', 'WarmQuery', 'startup', 'SpareProcess', 'prewarm']),

  // The official SDK has these at run time, and does not declare them.
  ...each('extra', [
    'Query.getSettings',
    'SDKControlGetSettingsResponse',
    'SDKAttachmentMessage',
    'SDKCommandLifecycleMessage',
  ]),

  // Which settings are ignored, and why.
  ...each('extra', ['ResolvedSettings.errors', 'SettingsError']),

  // Conversations and servers.
  ...each('extra', [
    'ClaudeSDKClient',
    'run',
    'RunResult',
    'isolatedOptions',
    'createPool',
    'Pool',
    'engine',
  ]),

  // Typed tools.
  ...each('extra', [
    'isTool',
    'toolGuard',
    'ToolInput',
    'ToolName',
    'ToolOutput',
    'ToolRule',
    'ToolRules',
    'ToolVerdict',
  ]),

  // The scripted model.
  ...each('extra /testing', [
    'mockModel',
    'MockApiError',
    'MockEnv',
    'MockModel',
    'MockModelOptions',
    'MockPart',
    'MockRecordOptions',
    'MockReplayOptions',
    'MockReplies',
    'MockReply',
    'MockRequest',
    'MockResponder',
    'MockScript',
    'MockToolResult',
  ]),
];

/** Values that the official SDK exports without declaring them. They are out of scope. */
export const UNDECLARED_VALUES = [
  'CommandMatcher',
  'DirectConnectError',
  'DirectConnectTransport',
  'FileIndex',
  'parseDirectConnectUrl',
];
