// The app's requests that the CLI has yet to answer.
import { type Deferred, deferred } from '../common/deferred.js';
import { errorFrom, queryClosed } from '../common/errors.js';
import type { Failure } from '../generated/core.js';
import type { Answer } from '../types/control.js';

type Pending = Deferred<Answer> & { subtype: string };

export class Requests {
  readonly #pending = new Map<number, Pending>();
  readonly #onChange: () => void;
  #lastId = 0;
  isClosed = false;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get size(): number {
    return this.#pending.size;
  }

  /** `send` is given the id of the new request. */
  open(subtype: string, send: (id: number) => void): Promise<Answer> {
    if (this.isClosed) return Promise.reject(queryClosed());
    const request = { ...deferred<Answer>(), subtype };
    this.#pending.set(++this.#lastId, request);
    this.#onChange();
    send(this.#lastId);
    return request.promise;
  }

  resolve(answer: Answer): void {
    this.#take(Number(answer.request_id))?.resolve(answer);
  }

  /** With no failure, the request came too late to be sent. */
  reject(id: number, failure: Failure | null): void {
    const request = this.#take(id);
    request?.reject(failure ? errorFrom(failure, request.subtype) : queryClosed());
  }

  /** Rejects those that are pending, with the query's failure if it has one, and all later ones. */
  close(failure?: { error: unknown }): void {
    this.isClosed = true;
    for (const id of this.#pending.keys()) this.#take(id)?.reject(failure ? failure.error : queryClosed());
  }

  #take(id: number): Pending | undefined {
    const request = this.#pending.get(id);
    this.#pending.delete(id);
    this.#onChange();
    return request;
  }
}
