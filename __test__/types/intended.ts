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
  'extra ImportSessionToStoreOptions.configDir',

  // The scripted model.
  ...each('extra /testing', [
    'mockModel',
    'MockApiError',
    'MockEnv',
    'MockModel',
    'MockModelOptions',
    'MockPart',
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
