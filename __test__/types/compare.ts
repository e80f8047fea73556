// Compares two types property by property. Assignability alone misses every optional field.
import ts from 'typescript';
import { alternatives, isOptional, tagsOf } from '../support/declarations.js';

export type Kind = 'missing' | 'extra' | 'changed';

/** One fact. Every path that leads to it shares this object, so that it can be reported once. */
export type Finding = { kind: Kind; detail: string };
export type Difference = { path: string; finding: Finding };

const found = (kind: Kind, path = '', detail = ''): Difference => ({ path, finding: { kind, detail } });

const under = (prefix: string, differences: Difference[]) =>
  differences.map(({ path, finding }) => ({ path: prefix + path, finding }));

/** Keeps the most direct path to each finding. */
export function distinct(differences: Difference[]): Difference[] {
  const depth = (path: string) => path.split(/[.[({]/).length;
  const best = new Map<Finding, Difference>();
  for (const difference of differences) {
    const other = best.get(difference.finding);
    if (!other || depth(difference.path) < depth(other.path)) best.set(difference.finding, difference);
  }
  return [...best.values()];
}

export class Comparison {
  readonly #checker: ts.TypeChecker;
  readonly #known = new Map<ts.Type, Map<ts.Type, Difference[]>>();

  constructor(checker: ts.TypeChecker) {
    this.#checker = checker;
  }

  types(official: ts.Type, ours: ts.Type): Difference[] {
    if (official === ours) return [];
    const known = this.#known.get(official) ?? new Map<ts.Type, Difference[]>();
    this.#known.set(official, known);
    if (!known.has(ours)) {
      // A recursive type meets this entry while it is still being compared.
      known.set(ours, []);
      known.set(ours, distinct(this.#compare(official, ours)));
    }
    return known.get(ours)!;
  }

  #compare(official: ts.Type, ours: ts.Type): Difference[] {
    if ((official.flags | ours.flags) & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) {
      return [this.#changed(official, ours)];
    }
    if (official.isUnion() || ours.isUnion()) return this.#unions(alternatives(official), alternatives(ours));
    if (isObject(official) && isObject(ours)) return this.#objects(official, ours);
    if (official.isTypeParameter() && ours.isTypeParameter()) {
      const unknown = this.#checker.getUnknownType();
      return this.types(official.getConstraint() ?? unknown, ours.getConstraint() ?? unknown);
    }
    return this.#text(official) === this.#text(ours) ? [] : [this.#changed(official, ours)];
  }

  /** Pairs the alternatives, closest first. What is left over is missing or extra. */
  #unions(official: ts.Type[], ours: ts.Type[]): Difference[] {
    const missing = new Set(official.filter((type) => !ours.includes(type)));
    const extra = new Set(ours.filter((type) => !official.includes(type)));
    const several = official.filter(isObject).length > 1;
    const pairs = [...missing]
      .flatMap((a) => [...extra].filter((b) => this.#canPair(a, b)).map((b) => ({ a, b })))
      .map(({ a, b }) => ({ a, b, inside: this.types(a, b) }))
      .sort((x, y) => x.inside.length - y.inside.length);

    const differences: Difference[] = [];
    for (const { a, b, inside } of pairs) {
      if (!missing.has(a) || !extra.has(b)) continue;
      missing.delete(a);
      extra.delete(b);
      differences.push(...under(several ? this.#tagLabel(a) : '', inside));
    }
    for (const type of missing) differences.push(found('missing', ` | ${this.#label(type)}`));
    for (const type of extra) differences.push(found('extra', ` | ${this.#label(type)}`));
    return differences;
  }

  #canPair(official: ts.Type, ours: ts.Type): boolean {
    if (!isObject(official) || !isObject(ours)) return this.#text(official) === this.#text(ours);
    if (this.#checker.isArrayLikeType(official) !== this.#checker.isArrayLikeType(ours)) return false;
    const ourTags = tagsOf(this.#checker, ours);
    return [...tagsOf(this.#checker, official)].every(([name, tag]) => (ourTags.get(name) ?? tag) === tag);
  }

  #objects(official: ts.Type, ours: ts.Type): Difference[] {
    const checker = this.#checker;
    const generic = genericOf(official);
    if (generic && generic === genericOf(ours)) {
      const ourArguments = checker.getTypeArguments(ours as ts.TypeReference);
      const step = checker.isArrayLikeType(official) ? '[]' : '<>';
      return checker
        .getTypeArguments(official as ts.TypeReference)
        .slice(0, generic.typeParameters?.length)
        .flatMap((argument, i) => under(step, this.types(argument, ourArguments[i]!)));
    }
    if (checker.isArrayLikeType(official) || checker.isArrayLikeType(ours)) {
      const [theirItem, ourItem] = [official.getNumberIndexType(), ours.getNumberIndexType()];
      const items = theirItem && ourItem ? under('[]', this.types(theirItem, ourItem)) : [];
      return items.length > 0 ? items : [this.#changed(official, ours)];
    }
    return [
      ...this.#members(this.#membersOf(official), this.#membersOf(ours)),
      ...this.#signatures(official.getCallSignatures(), ours.getCallSignatures()),
      ...this.#signatures(official.getConstructSignatures(), ours.getConstructSignatures()),
    ];
  }

  #signatures(official: readonly ts.Signature[], ours: readonly ts.Signature[]): Difference[] {
    if (official.length !== ours.length) {
      return [found('changed', '()', `${official.length} signatures, but ours has ${ours.length}`)];
    }
    return official.flatMap((signature, i) => [
      ...this.#members(this.#parametersOf(signature), this.#parametersOf(ours[i]!)),
      ...under('()', this.types(signature.getReturnType(), ours[i]!.getReturnType())),
    ]);
  }

  #members(official: Map<string, Member>, ours: Map<string, Member>): Difference[] {
    const differences = [...official].flatMap(([step, theirs]) => {
      const mine = ours.get(step);
      if (!mine) return [found('missing', step, `${describe(theirs)} ${this.#text(theirs.type)}`)];
      if (describe(mine) === describe(theirs)) return under(step, this.types(theirs.type, mine.type));
      return [found('changed', step, `${describe(theirs)}, but ours is ${describe(mine)}`)];
    });
    const added = [...ours.keys()].filter((step) => !official.has(step));
    return [...differences, ...added.map((step) => found('extra', step))];
  }

  #membersOf(type: ts.Type): Map<string, Member> {
    const members = new Map<string, Member>();
    for (const property of this.#checker.getPropertiesOfType(type)) {
      const declaration = property.valueDeclaration;
      const modifiers = declaration ? ts.getCombinedModifierFlags(declaration) : 0;
      if (modifiers & ts.ModifierFlags.NonPublicAccessibilityModifier || property.name.startsWith('#'))
        continue;
      members.set(`.${property.name.replace(/^__@(\w+)@\d+$/, '[Symbol.$1]')}`, {
        type: this.#checker.getTypeOfSymbol(property),
        optional: isOptional(property),
        readonly: (modifiers & ts.ModifierFlags.Readonly) !== 0,
      });
    }
    for (const index of this.#checker.getIndexInfosOfType(type)) {
      members.set(`[${this.#text(index.keyType)}]`, { type: index.type, readonly: index.isReadonly });
    }
    return members;
  }

  #parametersOf(signature: ts.Signature): Map<string, Member> {
    return new Map(
      signature.parameters.map((parameter, i) => [
        `(${i})`,
        {
          type: this.#checker.getTypeOfSymbol(parameter),
          optional: this.#checker.isOptionalParameter(parameter.valueDeclaration as ts.ParameterDeclaration),
        },
      ]),
    );
  }

  #changed(official: ts.Type, ours: ts.Type): Difference {
    return found('changed', '', `${this.#text(official)}, but ours is ${this.#text(ours)}`);
  }

  #label(type: ts.Type): string {
    return (!type.aliasSymbol && isObject(type) && this.#tagLabel(type)) || this.#text(type);
  }

  #tagLabel(type: ts.Type): string {
    const tags = [...tagsOf(this.#checker, type)].map(([name, tag]) => `${name}: ${tag}`);
    return tags.length > 0 ? `{${tags.join(', ')}}` : '';
  }

  #text(type: ts.Type): string {
    return this.#checker.typeToString(
      type,
      undefined,
      ts.TypeFormatFlags.UseSingleQuotesForStringLiteralType,
    );
  }
}

type Member = { type: ts.Type; optional?: boolean; readonly?: boolean };

function describe({ optional, readonly }: Member): string {
  return `${readonly ? 'readonly ' : ''}${optional ? 'optional' : 'required'}`;
}

function isObject(type: ts.Type): boolean {
  return (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) !== 0;
}

/** `Array` for `string[]`, `Promise` for `Promise<void>`, and so on. */
function genericOf(type: ts.Type): ts.GenericType | undefined {
  const isReference = (type as ts.ObjectType).objectFlags & ts.ObjectFlags.Reference;
  return type.flags & ts.TypeFlags.Object && isReference ? (type as ts.TypeReference).target : undefined;
}
