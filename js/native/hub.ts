// Takes the batches that the core sends to this thread, and hands each query its part.
import { type NativeBatch, TapeReader } from './tape.js';
import type { Hub, LaunchPlan, Session, SessionSetup } from '../generated/binding.js';
import { native } from './addon.js';
import type { Route } from '../query/events.js';

export interface Receiver {
  /** Takes the values from `start` up to `end`. Only `Route.Message` brings more than one. */
  receive(route: Route, values: unknown[], start: number, end: number, bytes: number): void;
  fail(error: unknown): void;
}

const reader = new TapeReader();
const receivers = new Map<number, Receiver>();
const keepers = new Set<object>();
let hub: Hub | undefined;
let lastId = 0;

function theHub(): Hub {
  return (hub ??= new native.Hub(dispatch));
}

/** Starts a session. Its receiver hears from it until `leave` is called. */
export function join(
  receiver: Receiver,
  plan: LaunchPlan,
  setup: Omit<SessionSetup, 'id'>,
): { session: Session; leave(): void } {
  const id = ++lastId;
  const session = new native.Session(theHub(), plan, { ...setup, id });
  receivers.set(id, receiver);
  return { session, leave: () => void receivers.delete(id) };
}

/** The event loop stays alive while any keeper wants it to. */
export function keepAlive(keeper: object, keep: boolean): void {
  const wasKept = keepers.size > 0;
  if (keep) keepers.add(keeper);
  else keepers.delete(keeper);
  if (wasKept !== keepers.size > 0) theHub().keepAlive(!wasKept);
}

function dispatch(batch: unknown): void {
  const values = reader.read(batch as NativeBatch);
  const { parcels } = values.pop() as { parcels: number[] };
  for (let at = 0, start = 0; at < parcels.length; at += 4) {
    const receiver = receivers.get(parcels[at]!);
    const end = start + parcels[at + 2]!;
    try {
      receiver?.receive(parcels[at + 1]!, values, start, end, parcels[at + 3]!);
    } catch (error) {
      // Thrown from here, it would be an uncaught exception, and the other queries would lose their part.
      receiver?.fail(error);
    }
    start = end;
  }
}
