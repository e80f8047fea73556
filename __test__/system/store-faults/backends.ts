// A real server, and the two ways in which the fault test makes it fail.
import { Redis } from 'ioredis';
import pg from 'pg';
import { startPostgres, startRedis } from '../../support/servers.js';

export const backends = {
  async redis() {
    const server = await startRedis('--appendonly', 'yes', '--appendfsync', 'always');
    async function refuseAppends(refuses: boolean) {
      const client = new Redis(server.url);
      await client.config('SET', 'min-replicas-to-write', Number(refuses)).finally(() => client.disconnect());
    }
    return { ...server, address: { redis: server.url }, refuseAppends };
  },

  async postgres() {
    const server = await startPostgres();
    async function refuseAppends(refuses: boolean) {
      const client = new pg.Client(server.config);
      await client.connect();
      const change = refuses
        ? 'ADD CONSTRAINT refuse CHECK (false) NOT VALID'
        : 'DROP CONSTRAINT IF EXISTS refuse';
      await client
        .query(`ALTER TABLE IF EXISTS claude_sessions_entries ${change}`)
        .finally(() => client.end());
    }
    return { ...server, address: { postgres: server.config }, refuseAppends };
  },
};
