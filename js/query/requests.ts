// The app's requests that the CLI has yet to answer.
import { type Deferred, deferred } from '../deferred.js';
import { queryClosed } from '../errors.js';
import type { Answer } from './events.js';

export class Requests {
  readonly #pending = new Map<number, Deferred<Answer>>();
  #lastId = 0;
  #isClosed = false;

  /** `send` is given the id of the new request. */
  open(send: (id: number) => void): Promise<Answer> {
    if (this.#isClosed) return Promise.reject(queryClosed());
    const request = deferred<Answer>();
    this.#pending.set(++this.#lastId, request);
    send(this.#lastId);
    return request.promise;
  }

  resolve(answer: Answer): void {
    this.#take(Number(answer.request_id))?.resolve(answer);
  }

  reject(id: number, error: unknown): void {
    this.#take(id)?.reject(error);
  }

  /** Rejects those that are pending, with the query's failure if it has one, and all later ones. */
  close(failure?: { error: unknown }): void {
    this.#isClosed = true;
    for (const id of this.#pending.keys()) this.reject(id, failure ? failure.error : queryClosed());
  }

  #take(id: number): Deferred<Answer> | undefined {
    const request = this.#pending.get(id);
    this.#pending.delete(id);
    return request;
  }
}
