// Values for every key that the `Settings` type declares, so that a key added later is tested too.
import ts from 'typescript';
import { alternatives, compile, isOptional } from '../support/declarations.js';

export type Key = { path: string[]; values: unknown[] };

const { checker, exports } = compile(`export type { Settings } from 'claude-agent-native';`);

const propertiesOf = (type: ts.Type) =>
  checker.getPropertiesOfType(type).map((property) => ({
    name: property.name,
    required: !isOptional(property),
    type: checker.getNonNullableType(checker.getTypeOfSymbol(property)),
  }));

const isObject = (type: ts.Type) =>
  (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) !== 0 && !checker.isArrayLikeType(type);

/** At least one value for each alternative of the type. The first of each is one that the CLI accepts. */
function valuesOf(type: ts.Type, name: string): unknown[] {
  return alternatives(type).flatMap((option): unknown[] => {
    if (option.isStringLiteral()) return [option.value];
    if (option.flags & ts.TypeFlags.BooleanLiteral) return [checker.typeToString(option) === 'true'];
    if (option.flags & ts.TypeFlags.Number) return [/Window/.test(name) ? 200_000 : 1, 5000];
    if (option.flags & ts.TypeFlags.String) {
      return /url|registry/i.test(name) ? ['https://a.test/', 'https://b.test/'] : ['one', 'two'];
    }
    if (checker.isArrayLikeType(option)) {
      return [...valuesOf(option.getNumberIndexType()!, name).map((item) => [item]), []];
    }
    if (!isObject(option)) return ['anything'];
    const properties = propertiesOf(option);
    if (properties.length === 0) {
      const key = name === 'hooks' ? 'Stop' : 'name';
      return valuesOf(option.getStringIndexType()!, name).map((value) => ({ [key]: value }));
    }
    const members = properties.map((property) => ({
      ...property,
      values: valuesOf(property.type, property.name),
    }));
    const least = Object.fromEntries(members.flatMap((it) => (it.required ? [[it.name, it.values[0]]] : [])));
    return [least, ...members.flatMap((it) => it.values.map((value) => ({ ...least, [it.name]: value })))];
  });
}

function keysOf(type: ts.Type, parent: string[]): Key[] {
  return propertiesOf(type).flatMap(({ name, type }) => {
    const path = [...parent, name];
    const members = isObject(type) ? propertiesOf(type) : [];
    const isSection = members.length > 0 && !members.some(({ required }) => required);
    return isSection
      ? [{ path, values: [{}] }, ...keysOf(type, path)]
      : [{ path, values: valuesOf(type, name) }];
  });
}

/** Every setting, those inside sections such as `sandbox.network` included. */
export const KEYS = keysOf(checker.getDeclaredTypeOfSymbol(exports.get('Settings')!), []);

/** Settings with only the key at `path`. */
export const only = (path: string[], value: unknown): any =>
  path.reduceRight((inner, key) => ({ [key]: inner }), value);
