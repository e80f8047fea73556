export { runSessionStoreConformance, type SessionStoreConformanceOptions } from './conformance.js';
export type { MockEnv } from './environment.js';
export { mockModel, type MockModel } from './mock-model.js';
export type { MockRequest, MockToolResult } from './request.js';
export type { MockModelOptions } from './response.js';
export type { MockApiError, MockPart, MockReplies, MockReply, MockResponder, MockScript } from './script.js';
