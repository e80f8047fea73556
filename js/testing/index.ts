/** @module claude-agent-native/testing */

export { runSessionStoreConformance, type SessionStoreConformanceOptions } from './conformance.js';
export type { MockEnv } from './model/environment.js';
export { mockModel, type MockModelOptions, type MockReplayOptions } from './mock-model.js';
export type { MockRecordOptions } from './recording/record.js';
export type { MockRequest, MockToolResult } from './model/request.js';
export type {
  MockApiError,
  MockPart,
  MockReplies,
  MockReply,
  MockResponder,
  MockScript,
} from './model/script.js';
export type { MockModel } from './model/server.js';
