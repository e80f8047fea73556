// The core's database of sorted keys, with writes that share a flush to disk.
import type { Database as NativeDatabase } from '../../generated/binding.js';
import { native } from '../../native/addon.js';

export type Row = [key: string, value: string];

const ALL = 2 ** 32 - 1;
/** Keys are ASCII, so none that begins with a prefix sorts after this one. */
const endOf = (prefix: string): string => `${prefix}\x7f`;

/** A number as a part of a key, which sorts as the number does. */
export const sortable = (number: number): string => String(number).padStart(16, '0');

export class Database {
  readonly #native: NativeDatabase;
  /** The writes that wait for the one under way. */
  #batch: { removed: Row[]; rows: Row[]; written: Promise<void> } | undefined;
  #settled: Promise<unknown> = Promise.resolve();

  static async open(path: string): Promise<Database> {
    return new Database(await native.openDatabase(path));
  }

  private constructor(database: NativeDatabase) {
    this.#native = database;
  }

  async get(key: string): Promise<string | undefined> {
    return (await this.#native.range(key, `${key}\0`, 1))[0]?.[1];
  }

  /** The rows whose keys begin with `prefix` and go on with more than `after`. Keys come without the prefix. */
  async list(prefix: string, after = '', limit = ALL): Promise<Row[]> {
    const rows = await this.#native.range(`${prefix}${after}\0`, endOf(prefix), limit);
    return rows.map(([key, value]) => [key.slice(prefix.length), value]);
  }

  /** Removes the keys that begin with one of `prefixes`, and sets `rows`. Writes to one key must not overlap. */
  write(rows: Row[], prefixes: string[] = []): Promise<void> {
    if (!this.#batch) {
      const written = this.#settled.then(() => {
        const batch = this.#batch!;
        this.#batch = undefined;
        return this.#native.write(batch.removed, batch.rows);
      });
      this.#settled = written.catch(() => {});
      this.#batch = { removed: [], rows: [], written };
    }
    for (const row of rows) this.#batch.rows.push(row);
    for (const prefix of prefixes) this.#batch.removed.push([prefix, endOf(prefix)]);
    return this.#batch.written;
  }

  async close(): Promise<void> {
    await this.#settled;
    await this.#native.close();
  }
}
