// Finds where our declarations differ from those of the official SDK.
import { relative } from 'node:path';
import ts from 'typescript';
import { compile, type Edits, PACKAGE_ROOT } from '../support/declarations.js';
import { Comparison, type Difference, distinct, type Kind } from './compare.js';
import { INTENDED } from './intended.js';

const ENTRIES = ['', '/core', '/testing', '/sdk-tools', '/sdk-tools.js'];

/** A generic type has properties to compare only once it is given arguments. */
const SHAPE = '{ text: z.ZodString; count: z.ZodOptional<z.ZodNumber> }';
const GENERICS = ['InferShape', 'SdkMcpToolDefinition'];

const APP = [
  "import type * as z from 'zod';",
  ...Object.entries({ official: '@anthropic-ai/claude-agent-sdk', ours: 'claude-agent-native' }).flatMap(
    ([side, name]) => [
      ...ENTRIES.map((entry, i) => `export * as ${side}${i} from '${name}${entry}';`),
      ...GENERICS.map((type) => `export type ${side}${type} = import('${name}').${type}<${SHAPE}>;`),
    ],
  ),
].join('\n');

/** `what` names a difference, as the list of intended ones does. `detail` helps to mend it. */
export type Line = { what: string; detail: string };

export function findDifferences(edits?: Edits): Line[] {
  const { program, checker, exports, exportsOf } = compile(APP, edits);
  const comparison = new Comparison(checker);
  const lines = compileErrors(program);
  const differences: Difference[] = [];
  const note = (kind: Kind, path: string, detail = '') =>
    differences.push({ path, finding: { kind, detail } });

  function compareTypes(name: string, official: ts.Type, ours: ts.Type) {
    for (const { path, finding } of comparison.types(official, ours)) {
      differences.push({ path: name + path, finding });
    }
    if (!checker.isTypeAssignableTo(ours, official))
      lines.push({ what: `ours unassignable ${name}`, detail: '' });
    if (!checker.isTypeAssignableTo(official, ours)) {
      lines.push({ what: `official unassignable ${name}`, detail: '' });
    }
  }

  function compareExports(name: string, official: ts.Symbol, ours: ts.Symbol) {
    if (official.flags & ts.SymbolFlags.Value) {
      if (!(ours.flags & ts.SymbolFlags.Value))
        return note('changed', name, 'a value, but ours is only a type');
      return compareTypes(name, checker.getTypeOfSymbol(official), checker.getTypeOfSymbol(ours));
    }
    const [theirs, mine] = GENERICS.includes(name)
      ? [exports.get(`official${name}`)!, exports.get(`ours${name}`)!]
      : [official, ours];
    compareTypes(name, checker.getDeclaredTypeOfSymbol(theirs), checker.getDeclaredTypeOfSymbol(mine));
  }

  // Entries share most of their exports. Each pair is looked at under the first entry that has it.
  const seen = new Map<ts.Symbol, ts.Symbol | undefined>();
  for (const [i, entry] of ENTRIES.entries()) {
    const official = exportsOf(exports.get(`official${i}`)!);
    const ours = exportsOf(exports.get(`ours${i}`)!);
    for (const name of new Set([...official.keys(), ...ours.keys()])) {
      const [theirs, mine] = [official.get(name), ours.get(name)];
      const symbol = (theirs ?? mine)!;
      if (seen.has(symbol) && seen.get(symbol) === mine) continue;
      seen.set(symbol, mine);
      const path = entry ? `${entry} ${name}` : name;
      if (theirs && mine) compareExports(path, theirs, mine);
      else note(theirs ? 'missing' : 'extra', path);
    }
  }

  for (const { path, finding } of distinct(differences)) {
    lines.push({ what: `${finding.kind} ${path}`, detail: finding.detail });
  }
  return lines;
}

/** A name that does not resolve turns into `any` without a word when the app has `skipLibCheck` on. */
function compileErrors(program: ts.Program): Line[] {
  return program
    .getSourceFiles()
    .filter((file) => !file.fileName.includes('/node_modules/'))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
    .map(({ file, messageText }) => ({
      what: `error in ${relative(PACKAGE_ROOT, file!.fileName)}`,
      detail: ts.flattenDiagnosticMessageText(messageText, ' '),
    }));
}

/** What needs attention, one item a line: differences that are not intended, and intended ones that are gone. */
export function report(lines: Line[]): string[] {
  const unintended = lines.filter(({ what }) => !INTENDED.includes(what));
  const gone = INTENDED.filter((intended) => !lines.some(({ what }) => what === intended));
  return [
    ...unintended.map(({ what, detail }) => (detail ? `${what}: ${detail}` : what)).sort(),
    ...gone.map((what) => `no longer differs, so remove from intended.ts: ${what}`),
  ];
}
