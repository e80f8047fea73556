interface Link<T> {
  item: T;
  next?: Link<T>;
}

/** First in, first out. `Array.shift` would copy a long array on every call. */
export class Queue<T> {
  length = 0;
  #head: Link<T> | undefined;
  #tail: Link<T> | undefined;

  get first(): T | undefined {
    return this.#head?.item;
  }

  push(item: T): void {
    const link = { item };
    if (this.#tail) this.#tail.next = link;
    else this.#head = link;
    this.#tail = link;
    this.length++;
  }

  shift(): T | undefined {
    const head = this.#head;
    if (!head) return undefined;
    this.#head = head.next;
    if (!head.next) this.#tail = undefined;
    this.length--;
    return head.item;
  }

  *drain(): Generator<T> {
    while (this.length > 0) yield this.shift()!;
  }
}
