// Turns what the core gives into what callers get.
import type { SDKSessionInfo, SessionMessage } from '../../../index.js';
import { type NativeBatch, TapeReader } from '../../native/tape.js';
import { optional } from '../../common/deferred.js';
import type { MessageParts } from '../../generated/binding.js';

/** Keeps the core at work while we build objects, and leaves half of libuv's pool to the host. */
const PARTS_AHEAD = 2;

export async function readMessages(parts: MessageParts | undefined): Promise<SessionMessage[]> {
  if (!parts) return [];
  const start = (): Promise<NativeBatch> | null => {
    const part = parts.nextPart();
    // It is never awaited if an earlier part fails.
    return part && optional(part);
  };
  try {
    const messages: SessionMessage[] = [];
    const ahead = Array.from({ length: PARTS_AHEAD }, start);
    for (let part = ahead.shift(); part; part = ahead.shift()) {
      const batch = await part;
      ahead.push(start());
      for (const message of new TapeReader().read(batch) as SessionMessage[]) {
        // That of a system message, which JSON can only give as `null`.
        message.message ??= undefined;
        messages.push(message);
      }
    }
    return messages;
  } finally {
    parts.close();
  }
}

export function readListing(listing: NativeBatch): SDKSessionInfo[] {
  return new TapeReader().read(listing).map(toInfo);
}

export function parseInfo(json: string): SDKSessionInfo | undefined {
  const row: unknown = JSON.parse(json);
  return row === null ? undefined : toInfo(row);
}

/** Every key is present, and JSON has only `null` for those that are `undefined`. */
function toInfo(row: unknown): SDKSessionInfo {
  const fields = row as Record<string, unknown>;
  for (const key in fields) fields[key] ??= undefined;
  return row as SDKSessionInfo;
}
