/** A value as `launch::read::Value` reads it. */
type Described = string | Record<string, unknown>;

/** Shows the app's objects to the core one at a time, as it asks for them. The first has the id 0. */
export class AppObjects {
  readonly #objects: object[];
  readonly #ids = new Map<object, number>();

  constructor(first: object) {
    this.#objects = [first];
  }

  get(id: number): unknown {
    return this.#objects[id];
  }

  /** In JSON, an array's items, or an object's properties: the enumerable ones and getters if `all`, and those in `names`. */
  readonly open = (id: number, names: string, all: boolean): string => {
    const given = this.#objects[id] as Record<string, unknown>;
    if (all && Array.isArray(given)) return JSON.stringify(Array.from(given, (item) => this.#describe(item)));

    const object = all && typeof given.toJSON === 'function' ? given.toJSON() : given;
    const keys = new Set<string>();
    if (all) {
      // Inherited keys count, as in `Object.create(process.env)`, but not those that every object has.
      for (const key in object) if (!(key in Object.prototype) || Object.hasOwn(object, key)) keys.add(key);
      for (const key of gettersOf(object)) keys.add(key);
    }
    // A class's methods are not enumerable.
    if (names && (!all || Object.getPrototypeOf(object) !== Object.prototype)) {
      for (const name of names.split(',')) if (name in object) keys.add(name);
    }
    return JSON.stringify(Array.from(keys, (key) => [key, this.#describe(object[key])]));
  };

  #describe(value: unknown): Described {
    switch (typeof value) {
      case 'string':
        return { string: value };
      case 'number':
        return { number: String(value) };
      case 'boolean':
        return { boolean: value };
      case 'function':
        return { function: this.#idOf(value) };
      case 'object':
        return value === null ? 'null' : this.#describeObject(value);
      default:
        return typeof value;
    }
  }

  #describeObject(object: object): Described {
    if (Array.isArray(object)) return { array: this.#idOf(object) };
    // Unlike `instanceof`, this also knows the objects of another realm, such as Jest's.
    const kind = Object.prototype.toString.call(object).slice('[object '.length, -1);
    if (kind === 'Object' || kind === 'Module') return { object: this.#idOf(object) };
    if (kind === 'Date' || kind === 'URL')
      return { printable: [kind, String((object as Date | URL).toJSON())] };
    return { exotic: [this.#idOf(object), kind] };
  }

  #idOf(object: object): number {
    let id = this.#ids.get(object);
    if (id === undefined) this.#ids.set(object, (id = this.#objects.push(object) - 1));
    return id;
  }
}

/** Those of an object's classes. They are not enumerable, and one of them may be a guard. */
function gettersOf(object: object): string[] {
  const parent: object | null = Object.getPrototypeOf(object);
  // The last in the chain is `Object.prototype`, of this realm or another.
  if (!parent || !Object.getPrototypeOf(parent)) return [];
  const properties = Object.entries(Object.getOwnPropertyDescriptors(parent));
  return [...properties.filter(([, { get }]) => get).map(([key]) => key), ...gettersOf(parent)];
}
