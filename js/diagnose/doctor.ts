// The `doctor` command: a diagnosis, for a person.
import { statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import type { SettingSource } from '../../index.js';
import { messageOf } from '../common/warn.js';
import type { Diagnosis, DiagnosisOrigin } from './index.js';

/** That of package.json, filled in by the build. */
declare const PACKAGE_VERSION: string;

const USAGE = `Usage: claude-agent-native doctor [dir] [--json] [--mcp] [--setting-sources user,project,local]

Shows what an agent in dir would load, and why anything else on disk is not in effect.
Exits with 1 if it finds a problem.

  --json             Print JSON
  --mcp              Start the MCP servers, to see whether they connect
  --setting-sources  As the option settingSources. By default, all`;

const FLAGS = {
  json: { type: 'boolean' },
  mcp: { type: 'boolean' },
  'setting-sources': { type: 'string' },
  help: { type: 'boolean', short: 'h' },
} as const;

type Request = { dir: string; json?: boolean; mcp?: boolean; help?: boolean; sources?: string[] };
type Report = Partial<Diagnosis> & Pick<Diagnosis, 'problems'> & { engine?: string };

/** Resolves to the exit code. */
export async function main(args: string[]): Promise<number> {
  let request: Request;
  try {
    request = parse(args);
  } catch (error) {
    console.error(`${messageOf(error)}\n\n${USAGE}`);
    return 2;
  }
  if (request.help) {
    console.log(USAGE);
    return 0;
  }
  const { engine, ...diagnosis } = await examine(request);
  const { loaded, problems } = diagnosis;
  const system = {
    sdk: PACKAGE_VERSION,
    cli: loaded?.cliVersion,
    runtime: process.versions.bun ? `Bun ${process.versions.bun}` : `Node ${process.versions.node}`,
    platform: `${process.platform}-${process.arch}`,
    engine,
  };
  const heading =
    `claude-agent-native ${system.sdk}, Claude Code ${system.cli ?? '(not started)'}, ` +
    `${system.runtime}, ${system.platform}, engine: ${engine ?? 'none'}`;
  console.log(
    request.json
      ? JSON.stringify({ system, ...diagnosis }, null, 2)
      : [heading, ...(loaded ? inventory(loaded) : []), ...findings(problems)].map(printable).join('\n'),
  );
  return problems.length > 0 ? 1 : 0;
}

function parse(args: string[]): Request {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const [command, dir = '.', extra] = positionals;
  if (command !== 'doctor' && !values.help) throw new Error('The only command is doctor');
  if (extra !== undefined) throw new Error('doctor takes one folder');
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${dir} is not a folder`);
  return { ...values, dir, sources: values['setting-sources']?.split(/[, ]/).filter(Boolean) };
}

async function examine({ dir, mcp = false, sources }: Request): Promise<Report> {
  let engine: string;
  try {
    // Loaded here, since an engine that doesn't load is a finding too.
    ({ engine } = require('../native/addon.js') as typeof import('../native/addon.js'));
  } catch (error) {
    const fix = 'Install the package again, on this machine';
    return { problems: [{ path: 'claude-agent-native', reason: messageOf(error), fix, fatal: true }] };
  }
  const { diagnose }: typeof import('../index.js') = require('../index.js');
  const options = { cwd: dir, settingSources: sources as SettingSource[] | undefined };
  return { engine, ...(await diagnose(options, { startMcpServers: mcp })) };
}

function inventory(loaded: Diagnosis['loaded']): string[] {
  function section<T extends DiagnosisOrigin & { onDemand?: true }>(
    title: string,
    items: T[],
    label: (item: T) => string = () => '',
  ): string[] {
    const own = items.filter(({ source }) => source !== 'built-in');
    const rows = own.map((item) => [label(item), item.source, item.path, item.onDemand && '(on demand)']);
    if (own.length < items.length) rows.push([`${items.length - own.length} built in`]);
    if (rows.length === 0) rows.push(['none']);
    return ['', title, ...rows.map((row) => `  ${row.filter(Boolean).join('  ')}`)];
  }
  return [
    ...section('Settings', loaded.settings),
    ...section('Instructions', loaded.instructions),
    ...section('Skills', loaded.skills, ({ name }) => name),
    ...section('Agents', loaded.agents, ({ name }) => name),
    ...section('Hooks', loaded.hooks, ({ event, matcher, type }) => `${event}(${matcher ?? '*'})  ${type}`),
    ...section('MCP servers', loaded.mcpServers, ({ name, status }) => `${name}  ${status}`),
    '',
    `Sandbox: ${loaded.sandbox ? 'on' : 'off'}`,
  ];
}

function findings(problems: Diagnosis['problems']): string[] {
  return [
    '',
    problems.length === 1 ? '1 problem' : `${problems.length || 'No'} problems`,
    ...problems.flatMap(({ path, reason, fix, fatal }) => [
      '',
      `  ${path}${fatal ? '  (query() would fail)' : ''}`,
      ...reason.split('\n').map((line) => `    ${line}`),
      `    Fix: ${fix}`,
    ]),
  ];
}

/** A file's name must not be able to steer the terminal. */
function printable(line: string): string {
  return line.replace(/\p{Cc}/gu, '\uFFFD');
}
