// Redis runs each script as one atomic step. Every key is passed in KEYS, as Redis Cluster and `keyPrefix` require.
// Reads are scripts too: a cluster client with `scaleReads` sends only scripts to the primary for certain.
// A script may run twice, because ioredis sends unanswered commands again after it reconnects.

const NOW = `
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)`;

/** KEYS: format. ARGV: our version. Returns the stored version. */
export const CLAIM_FORMAT = `
local version = redis.call('GET', KEYS[1])
if version then return version end
redis.call('SET', KEYS[1], ARGV[1])
return ARGV[1]`;

/**
 * KEYS: summaries, fingerprints, lease. ARGV: session, fingerprint...
 * Returns the summary or '', the lease's id or '', then the known fingerprints.
 */
export const INSPECT = `
local reply = { redis.call('HGET', KEYS[1], ARGV[1]) or '', redis.call('HGET', KEYS[3], 'id') or '' }
for i = 2, #ARGV do
  if redis.call('SISMEMBER', KEYS[2], ARGV[i]) == 1 then reply[#reply + 1] = ARGV[i] end
end
return reply`;

/**
 * KEYS: sessions, summaries, subpaths, entries, fingerprints, lease.
 * ARGV: session, subpath, summary as inspected, new summary, lease id or '', (fingerprint, line)... Returns 0 on a conflict.
 */
export const COMMIT = `${NOW}
local session, subpath = ARGV[1], ARGV[2]
if ARGV[5] ~= '' and redis.call('HGET', KEYS[6], 'id') ~= ARGV[5] then return 0 end
if subpath == '' and (redis.call('HGET', KEYS[2], session) or '') ~= ARGV[3] then return 0 end
for i = 6, #ARGV, 2 do
  if redis.call('SISMEMBER', KEYS[5], ARGV[i]) == 1 then return 0 end
end
for i = 6, #ARGV, 2 do
  redis.call('RPUSH', KEYS[4], ARGV[i + 1])
  redis.call('SADD', KEYS[5], ARGV[i])
end
if subpath == '' then
  redis.call('ZADD', KEYS[1], 'GT', now, session)
  redis.call('HSET', KEYS[2], session, ARGV[4])
else
  redis.call('SADD', KEYS[3], subpath)
end
return 1`;

/** KEYS: entries. ARGV: position, bytes. Returns the list's length, how many lines follow, and their text. */
export const PAGE = `
local lines, bytes = {}, 0
repeat
  local start = ARGV[1] + #lines
  local some = redis.call('LRANGE', KEYS[1], start, start + 15)
  for _, line in ipairs(some) do
    if bytes >= tonumber(ARGV[2]) then break end
    lines[#lines + 1] = line
    bytes = bytes + #line
  end
until #some < 16 or bytes >= tonumber(ARGV[2])
return { redis.call('LLEN', KEYS[1]), #lines, table.concat(lines, '\\n') }`;

/** KEYS: subpaths. */
export const SUBPATHS = `return redis.call('SMEMBERS', KEYS[1])`;

/** KEYS: sessions, summaries, subpaths, the draft's entries and fingerprints, the main ones. ARGV: session, subpath, summary. */
export const PUBLISH = `${NOW}
if redis.call('SREM', KEYS[3], ARGV[2]) == 0 then return 1 end
redis.call('RENAME', KEYS[4], KEYS[6])
redis.call('RENAME', KEYS[5], KEYS[7])
redis.call('ZADD', KEYS[1], now, ARGV[1])
redis.call('HSET', KEYS[2], ARGV[1], ARGV[3])
return 1`;

/**
 * KEYS: lease. ARGV: id, milliseconds, 'acquire' or 'renew'. Returns 0 if it is another's.
 * The key outlasts the lease by a day, so that a holder that was cut off can tell whether another came meanwhile.
 */
export const LEASE = `${NOW}
local id, ends = unpack(redis.call('HMGET', KEYS[1], 'id', 'ends'))
if id ~= ARGV[1] and (ARGV[3] == 'renew' or (id and tonumber(ends) > now)) then return 0 end
redis.call('HSET', KEYS[1], 'id', ARGV[1], 'ends', now + ARGV[2])
redis.call('PEXPIRE', KEYS[1], ARGV[2] + 86400000)
return 1`;

/** KEYS: lease. ARGV: id. */
export const RELEASE = `
if redis.call('HGET', KEYS[1], 'id') == ARGV[1] then redis.call('DEL', KEYS[1]) end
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
