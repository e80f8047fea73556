import stores from './stores.cjs';

export const { PostgresSessionStore, RedisSessionStore } = stores;
