import type { UsageStats, UsageStatsOptions } from '../../index.js';
import { native } from '../native/addon.js';
import { optional, optionsOf } from '../common/arguments.js';
import { placeOf } from './disk/place.js';

/** Counts sessions, messages and tokens in the transcripts of a config folder, for today and the 182 days before. */
export async function readUsageStats(options?: UsageStatsOptions): Promise<UsageStats> {
  const { configDir, entrypoint, excludeInternal, recent } = optionsOf(options);
  const now = Date.now();
  const stats = await native.usageStats(placeOf({ configDir }), {
    entrypoint: optional('string', 'entrypoint', entrypoint),
    excludeInternal: Boolean(excludeInternal),
    recent: Boolean(recent),
    now,
    minutesWest: Array.from(native.usageInstants(now), (instant) => new Date(instant).getTimezoneOffset()),
  });
  return JSON.parse(stats);
}
