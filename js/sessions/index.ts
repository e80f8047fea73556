export { copySubagentsForFork, copyTranscriptForFork } from './copy.js';
export {
  archiveSession,
  deleteSession,
  forkSession,
  renameSession,
  tagSession,
  unarchiveSession,
} from './edit.js';
export {
  getSessionInfo,
  getSessionMessages,
  getSubagentMessages,
  listSessions,
  listSubagents,
} from './read.js';
export { readUsageStats } from './usage.js';
