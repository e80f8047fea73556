// Redis runs each script as one atomic step. An event's id is the time in microseconds, or one more than the last id.

/**
 * KEYS: conversation, events, tokens, all, busy, receipt. ARGV: key, channel, commit id, keepTokensMs, guard field,
 * guard value, endsTurn, isBusy or '', the number of fields, (field, value)..., (isToken, event)...
 */
export const COMMIT = `
-- ioredis sends an unanswered command again after it reconnects.
if redis.call('GET', KEYS[6]) == ARGV[3] then return 1 end
if (redis.call('HGET', KEYS[1], ARGV[5]) or '') ~= ARGV[6] then return 0 end
redis.call('SET', KEYS[6], ARGV[3], 'EX', 600)

local firstEvent = 10 + 2 * ARGV[9]
for i = 10, firstEvent - 1, 2 do redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1]) end
if ARGV[8] ~= '' then
  redis.call('ZADD', KEYS[4], 0, ARGV[1])
  redis.call(ARGV[8] == 'true' and 'SADD' or 'SREM', KEYS[5], ARGV[1])
end

local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]
local id = math.max(now, tonumber(redis.call('HGET', KEYS[1], 'lastId') or 0))
for i = firstEvent, #ARGV, 2 do
  id = id + 1
  local isToken = ARGV[i] == 'true'
  redis.call('XADD', KEYS[isToken and 3 or 2], string.format('%.0f-0', id), 'json', ARGV[i + 1])
  if isToken then redis.call('PERSIST', KEYS[3]) end
end
redis.call('HSET', KEYS[1], 'lastId', string.format('%.0f', id))

if ARGV[7] == 'true' then
  -- For a conversation that never rests long enough for its tokens to expire.
  local mark = tonumber(redis.call('HGET', KEYS[1], 'trimMark') or 0)
  if mark < now - ARGV[4] * 1000 then
    redis.call('XTRIM', KEYS[3], 'MINID', string.format('%.0f', mark))
    redis.call('HSET', KEYS[1], 'trimMark', string.format('%.0f', id))
  end
  redis.call('PEXPIRE', KEYS[3], ARGV[4])
end
redis.call('PUBLISH', ARGV[2], ARGV[8] == '' and 'events' or 'state')
return 1`;

/** KEYS: events, tokens. ARGV: first id, count. Returns (id, event) for that many of each stream. */
export const READ = `
local rows = {}
for _, key in ipairs(KEYS) do
  for _, entry in ipairs(redis.call('XRANGE', key, ARGV[1], '+', 'COUNT', ARGV[2])) do
    rows[#rows + 1] = { entry[1], entry[2][2] }
  end
end
return rows`;

/** KEYS: conversation, events, tokens, all, busy. ARGV: key, channel, revision. */
export const REMOVE = `
if redis.call('HGET', KEYS[1], 'revision') ~= ARGV[3] then return end
redis.call('UNLINK', KEYS[1], KEYS[2], KEYS[3])
redis.call('ZREM', KEYS[4], ARGV[1])
redis.call('SREM', KEYS[5], ARGV[1])
redis.call('PUBLISH', ARGV[2], 'removed')`;
