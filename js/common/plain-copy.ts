/** Like `{ ...object }`, but it keeps what is inherited, such as a class's getters and methods: one may be a guard. */
export function plainCopy<T extends object>(object: T): T {
  const parent: object | null = Object.getPrototypeOf(object);
  const inherited = parent ? memberNames(parent) : [];
  return { ...Object.fromEntries(inherited.map((name) => [name, Reflect.get(object, name)])), ...object };
}

/** Those of a prototype and its own prototypes, but for the last, which is `Object.prototype` of some realm. */
function memberNames(prototype: object): string[] {
  const parent: object | null = Object.getPrototypeOf(prototype);
  if (!parent) return [];
  return [
    ...Object.getOwnPropertyNames(prototype).filter((name) => name !== 'constructor'),
    ...memberNames(parent),
  ];
}
