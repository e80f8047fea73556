export { importSessionToStore } from './import.js';
export { InMemorySessionStore } from './memory.js';
export { foldSessionSummary } from './summary.js';
export { recoverUnsavedEntries } from './unsaved.js';
export type { SessionLease, SessionStore } from './types.js';
