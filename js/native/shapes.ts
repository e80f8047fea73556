/** Makes an object, taking its values from the tape in order. */
export type Builder = () => object;

/** Compiling costs about as much as building this many objects without it. */
const USES_BEFORE_COMPILING = 16;
const MAX_COMPILED = 512;

/** By their keys as JSON, so that a new reader starts with code that is already optimised. */
const compiled = new Map<string, Builder>();
let mayCompile = true;

/** Appends the builder of a shape, which replaces itself with a faster one if the shape proves common. */
export function addShape(builders: Builder[], keys: string[], next: () => unknown): void {
  const known = compiled.get(JSON.stringify(keys));
  if (known) return void builders.push(known);
  const id = builders.length;
  const build = interpret(keys, next);
  let uses = 0;
  builders.push(() => {
    if (++uses === USES_BEFORE_COMPILING) builders[id] = compile(keys, next) ?? build;
    return build();
  });
}

/** An object of keys that may never recur. */
export function looseObject(values: unknown[], nextKey: () => unknown): object {
  // With no prototype, no key meets a setter, and V8 makes no hidden class for each new key.
  const object = Object.create(null);
  for (const value of values) object[nextKey() as string] = value;
  return Object.setPrototypeOf(object, Object.prototype);
}

function interpret(keys: string[], next: () => unknown): Builder {
  // Assigning `__proto__`, or `toString` under a frozen prototype, would not make a property.
  if (keys.some((key) => key in Object.prototype)) {
    return () => Object.fromEntries(keys.map((key) => [key, next()]));
  }
  return () => {
    const object: Record<string, unknown> = {};
    for (const key of keys) object[key] = next();
    return object;
  };
}

function compile(keys: string[], next: () => unknown): Builder | undefined {
  if (!mayCompile) return undefined;
  // A JSON string is a string literal and nothing more. Only when computed is `__proto__` an ordinary key.
  const fields = keys.map((key) => `${key === '__proto__' ? '["__proto__"]' : JSON.stringify(key)}: next()`);
  const name = JSON.stringify(keys);
  let builder = compiled.get(name);
  if (builder) return builder;
  try {
    builder = new Function('next', `return () => ({ ${fields.join(', ')} });`)(next) as Builder;
  } catch {
    // The host forbids code generation.
    mayCompile = false;
    return undefined;
  }
  if (compiled.size === MAX_COMPILED) compiled.clear();
  compiled.set(name, builder);
  return builder;
}
