// Checks values seen at run time against the package's declarations.
import type { PostToolUseHookInput } from 'claude-agent-native';
import ts from 'typescript';
import { alternatives, compile, isOptional, tagsOf } from './declarations.js';

let compiled: ReturnType<typeof compile> | undefined;

const APP = `
  import type { ToolInput, ToolName, ToolOutput } from 'claude-agent-native';
  export * as root from 'claude-agent-native';
  export type Tools = { [Name in ToolName]: { input: ToolInput<Name>; output: ToolOutput<Name> } };`;

/**
 * Lists the ways in which a JSON value is not of the exported type `typeName`. Undeclared fields are fine, as
 * they are in TypeScript.
 */
export function misfits(value: unknown, typeName: string): string[] {
  const { checker, exports, exportsOf } = (compiled ??= compile(APP));
  const symbol = exportsOf(exports.get('root')!).get(typeName);
  if (!symbol) throw new Error(`${typeName} is not exported`);
  return check(checker, value, checker.getDeclaredTypeOfSymbol(symbol), typeName);
}

/** The same for the input and output in a `PostToolUse` hook's input. */
export function toolMisfits({ tool_name, tool_input, tool_response }: PostToolUseHookInput): string[] {
  const { checker, exports } = (compiled ??= compile(APP));
  const member = (type: ts.Type, name: string) => checker.getTypeOfSymbol(type.getProperty(name)!);
  const tool = member(checker.getDeclaredTypeOfSymbol(exports.get('Tools')!), tool_name);
  if (member(tool, 'output').flags & ts.TypeFlags.Unknown) return [`${tool_name} has no types`];
  return Object.entries({ input: tool_input, output: tool_response }).flatMap(([side, value]) =>
    check(checker, value, member(tool, side), `${tool_name} ${side}`),
  );
}

function check(checker: ts.TypeChecker, value: any, type: ts.Type, path: string): string[] {
  const attempts = alternatives(type)
    .filter((option) => isOfKind(checker, value, option))
    .map((option) => checkContents(checker, value, option, path))
    .sort((a, b) => a.length - b.length);
  return (
    attempts[0] ?? [`${path}: ${JSON.stringify(value)?.slice(0, 80)} is not ${checker.typeToString(type)}`]
  );
}

function isOfKind(checker: ts.TypeChecker, value: any, type: ts.Type): boolean {
  if (type.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) return true;
  if (typeof value !== 'object' || value === null) {
    return checker.isTypeAssignableTo(typeOfScalar(checker, value), type);
  }
  if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return false;
  if (Array.isArray(value) || checker.isArrayLikeType(type)) {
    return Array.isArray(value) && checker.isArrayLikeType(type);
  }
  return [...tagsOf(checker, type)].every(([name, tag]) => value[name] === undefined || value[name] === tag);
}

function typeOfScalar(checker: ts.TypeChecker, value: unknown): ts.Type {
  if (typeof value === 'string') return checker.getStringLiteralType(value);
  if (typeof value === 'number') return checker.getNumberLiteralType(value);
  if (typeof value === 'boolean') return value ? checker.getTrueType() : checker.getFalseType();
  return value === null ? checker.getNullType() : checker.getUndefinedType();
}

function checkContents(checker: ts.TypeChecker, value: any, type: ts.Type, path: string): string[] {
  if (typeof value !== 'object' || value === null || type.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) {
    return [];
  }
  if (Array.isArray(value)) {
    return value.flatMap((item) => check(checker, item, type.getNumberIndexType()!, `${path}[]`));
  }
  const missing = checker
    .getPropertiesOfType(type)
    .filter((property) => !isOptional(property) && !(property.name in value) && !isMessagesApiField(property))
    .map((property) => `${path}.${property.name}: missing`);
  const wrong = Object.entries(value).flatMap(([name, item]) => {
    const property = checker.getPropertyOfType(type, name);
    if (property && isMessagesApiField(property)) return [];
    const declared = property ? checker.getTypeOfSymbol(property) : type.getStringIndexType();
    return declared ? check(checker, item, declared, `${path}.${name}`) : [];
  });
  return [...missing, ...wrong];
}

/** These follow the app's own version of `@anthropic-ai/sdk`, and their values come from the scripted model. */
function isMessagesApiField(property: ts.Symbol): boolean {
  return property.declarations?.[0]?.getSourceFile().fileName.includes('/@anthropic-ai/sdk/') ?? false;
}
