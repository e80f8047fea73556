import type { UsageStats, UsageStatsOptions } from '../../index.js';
import { native } from '../native/addon.js';
import { optionsOf } from '../common/arguments.js';
import { placeOf } from './disk/place.js';
import { toJson } from './disk/requests.js';

/** Counts sessions, messages and tokens in the transcripts of a config folder, for today and the 182 days before. */
export async function readUsageStats(options?: UsageStatsOptions): Promise<UsageStats> {
  const sessions = new native.DiskSessions(placeOf({ configDir: optionsOf(options).configDir }));
  const json = toJson(options, { entrypoint: 'string', excludeInternal: 'boolean', recent: 'boolean' });
  const now = Date.now();
  const offsets = Array.from(native.usageInstants(now), (instant) => new Date(instant).getTimezoneOffset());
  return JSON.parse(await sessions.usage(json, now, offsets));
}
