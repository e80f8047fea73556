// Declaration files as the TypeScript compiler sees them from an app.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

export const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url));

const options: ts.CompilerOptions = {
  strict: true,
  module: ts.ModuleKind.NodeNext,
  target: ts.ScriptTarget.ES2022,
  lib: ['lib.es2023.d.ts', 'lib.esnext.disposable.d.ts'],
  types: ['node'],
  noEmit: true,
};

/** Replacements for the text of files in this package, by relative path. */
export type Edits = Record<string, (text: string) => string>;

const parsed = new Map<string, ts.SourceFile | undefined>();

/** Compiles `source` as a module at the root of this package. */
export function compile(source: string, edits: Edits = {}) {
  const appPath = join(PACKAGE_ROOT, 'app.ts');
  const host = ts.createCompilerHost(options);
  const read = host.getSourceFile;
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  host.getSourceFile = (path, version) => {
    if (join(path) === appPath) return ts.createSourceFile(path, source, version);
    const edit = Object.entries(edits).find(([name]) => join(PACKAGE_ROOT, name) === join(path))?.[1];
    if (edit) return ts.createSourceFile(path, edit(host.readFile(path)!), version);
    if (!parsed.has(path)) parsed.set(path, read(path, version));
    return parsed.get(path);
  };
  const program = ts.createProgram([appPath], options, host);
  const checker = program.getTypeChecker();
  const app = checker.getSymbolAtLocation(program.getSourceFile(appPath)!)!;

  const exportsOf = (module: ts.Symbol) =>
    new Map(
      checker
        .getExportsOfModule(module)
        .map((symbol) => [
          symbol.name,
          symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
        ]),
    );
  return { program, checker, exports: exportsOf(app), exportsOf };
}

/** The alternatives of a type: itself, unless it is a union. */
export function alternatives(type: ts.Type): ts.Type[] {
  if (type.flags & ts.TypeFlags.Never) return [];
  return type.isUnion() ? type.types : [type];
}

export function isOptional(property: ts.Symbol): boolean {
  return (property.flags & ts.SymbolFlags.Optional) !== 0;
}

/** The properties that mark an object out within a union: those that can hold only one string. */
export function tagsOf(checker: ts.TypeChecker, type: ts.Type): Map<string, string> {
  const tags = new Map<string, string>();
  for (const property of checker.getPropertiesOfType(type)) {
    const value = checker.getNonNullableType(checker.getTypeOfSymbol(property));
    if (value.isStringLiteral()) tags.set(property.name, value.value);
  }
  return tags;
}
