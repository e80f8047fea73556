/** @module claude-agent-native/stores */

export { PostgresSessionStore } from './postgres.js';
export type { PostgresClient, PostgresSessionStoreOptions } from './postgres.js';
export { RedisSessionStore } from './redis.js';
export type { RedisClient, RedisSessionStoreOptions } from './redis.js';
