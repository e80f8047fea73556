// Takes the batches that the core sends to this thread, and hands each run its part.
import { type NativeBatch, TapeReader } from './tape.js';
import type { Hub, RunHandle } from '../generated/binding.js';
import { native } from './addon.js';
import type { Route } from '../generated/core.js';

export interface Receiver {
  /** Takes the values from `start` up to `end`. Only `Route.Message` brings more than one. */
  receive(route: Route, values: unknown[], start: number, end: number, bytes: number): void;
  fail(error: unknown): void;
}

const reader = new TapeReader();
const receivers = new Map<number, Receiver>();
const ids = new WeakMap<Receiver, number>();
const keepers = new Set<object>();
let hub: Hub | undefined;
let lastId = 0;

function theHub(): Hub {
  return (hub ??= new native.Hub(dispatch));
}

/** The receiver hears from this run, and no longer from an earlier one, until it leaves. */
export function join(receiver: Receiver): RunHandle {
  leave(receiver);
  receivers.set(++lastId, receiver);
  ids.set(receiver, lastId);
  return new native.RunHandle(theHub(), lastId);
}

export function leave(receiver: Receiver): void {
  receivers.delete(ids.get(receiver) ?? 0);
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
  const numbers = values as number[];
  const segments = numbers.pop()!;
  for (let at = values.length - segments * 4, start = 0; at < values.length; at += 4) {
    const receiver = receivers.get(numbers[at]!);
    const end = start + numbers[at + 2]!;
    try {
      receiver?.receive(numbers[at + 1]!, values, start, end, numbers[at + 3]!);
    } catch (error) {
      // Thrown from here, it would be an uncaught exception, and the other runs would lose their part.
      receiver?.fail(error);
    }
    start = end;
  }
}
