// Redis runs each script as one atomic step. Every key is passed in KEYS, as Redis Cluster and `keyPrefix` require.
// A script may run twice, because ioredis sends unanswered commands again after it reconnects.

/** KEYS: format. ARGV: our version. Returns the stored version. */
export const CLAIM_FORMAT = `
local version = redis.call('GET', KEYS[1])
if version then return version end
redis.call('SET', KEYS[1], ARGV[1])
return ARGV[1]`;

/** KEYS: summaries, fingerprints. ARGV: session, fingerprint... Returns the summary or '', then the known fingerprints. */
export const INSPECT = `
local reply = { redis.call('HGET', KEYS[1], ARGV[1]) or '' }
for i = 2, #ARGV do
  if redis.call('SISMEMBER', KEYS[2], ARGV[i]) == 1 then reply[#reply + 1] = ARGV[i] end
end
return reply`;

/**
 * KEYS: sessions, summaries, subpaths, entries, fingerprints.
 * ARGV: session, subpath, summary as inspected, new summary, (fingerprint, line)... Returns 0 on a conflict.
 */
export const COMMIT = `
local session, subpath = ARGV[1], ARGV[2]
if subpath == '' and (redis.call('HGET', KEYS[2], session) or '') ~= ARGV[3] then return 0 end
for i = 5, #ARGV, 2 do
  if redis.call('SISMEMBER', KEYS[5], ARGV[i]) == 1 then return 0 end
end
for i = 5, #ARGV, 2 do
  redis.call('RPUSH', KEYS[4], ARGV[i + 1])
  redis.call('SADD', KEYS[5], ARGV[i])
end
if subpath == '' then
  local now = redis.call('TIME')
  redis.call('ZADD', KEYS[1], 'GT', now[1] * 1000 + math.floor(now[2] / 1000), session)
  redis.call('HSET', KEYS[2], session, ARGV[4])
else
  redis.call('SADD', KEYS[3], subpath)
end
return 1`;

/** KEYS: sessions, and summaries if they are wanted. Returns (session, mtime, summary?) for each session. */
export const LIST = `
local scores, rows = redis.call('ZRANGE', KEYS[1], 0, -1, 'WITHSCORES'), {}
for i = 1, #scores, 2 do
  rows[#rows + 1] = { scores[i], scores[i + 1], KEYS[2] and redis.call('HGET', KEYS[2], scores[i]) or nil }
end
return rows`;

/** KEYS: subpaths, entries, fingerprints. ARGV: subpath. */
export const DELETE_SUBPATH = `
redis.call('SREM', KEYS[1], ARGV[1])
redis.call('UNLINK', KEYS[2], KEYS[3])
return 1`;

/**
 * KEYS: sessions, summaries, subpaths, then the keys of each transcript. ARGV: session, subpath...
 * Returns 0 if the session has gained a subpath since they were listed.
 */
export const DELETE_SESSION = `
local listed = 0
for i = 2, #ARGV do listed = listed + redis.call('SISMEMBER', KEYS[3], ARGV[i]) end
if listed ~= redis.call('SCARD', KEYS[3]) then return 0 end
redis.call('ZREM', KEYS[1], ARGV[1])
redis.call('HDEL', KEYS[2], ARGV[1])
for i = 3, #KEYS do redis.call('UNLINK', KEYS[i]) end
return 1`;
