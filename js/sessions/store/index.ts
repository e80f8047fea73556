export { importSessionToStore } from './import.js';
export { InMemorySessionStore } from './memory.js';
export { foldSessionSummary } from './summary.js';
export type { SessionStore } from './types.js';
