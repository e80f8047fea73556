// Starts the CLI so that it runs nothing of the project's, and asks what it loaded.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type {
  McpServerStatus,
  Options,
  SDKControlGetContextUsageResponse,
  SDKControlGetSettingsResponse,
  SDKControlInitializeResponse,
  Settings,
} from '../../index.js';
import type { ResultError } from '../common/errors.js';
import { messageOf } from '../common/warn.js';
import { type Problem, Run } from '../query/run.js';
import { parseObject, readText } from './files.js';
import type { Project } from './project.js';

export interface Answers {
  initialize: SDKControlInitializeResponse & { claude_code_version?: string; sandbox_enabled?: boolean };
  context: SDKControlGetContextUsageResponse;
  settings: SDKControlGetSettingsResponse;
  hooks: {
    hooks: {
      event: string;
      matcher: string;
      source: string;
      type: string;
      commandText: string;
      condition?: string;
    }[];
    eventCatalog: { name: string; supportsMatcher: boolean }[];
    policy: { disabledByPolicy: boolean; managedOnly: boolean };
  };
  /** Only if they were to be started. */
  mcpServers?: McpServerStatus[];
  /** The app's own `settings` option, and the file that holds it if one does. */
  own: { settings?: Settings; path?: string };
  /** The CLI's warnings and errors: some reasons appear nowhere else. */
  log: string[];
}

/** Each of these would have the CLI run a command of the project's as it starts. */
const RUN_NOTHING: Settings = {
  disableAllHooks: true,
  apiKeyHelper: '',
  customHeadersHelper: '',
  proxyAuthHelper: '',
  otelHeadersHelper: '',
  awsCredentialExport: '',
  awsAuthRefresh: '',
  gcpAuthRefresh: '',
};
/** A resumed session may go on with its work, with no prompt. */
const SESSION_OPTION = /^(resume.*|continue|fork-?session|session-?(id|store.*))$/i;
const STARTUP_LIMIT_MS = 30_000;
/** The CLI gives a server 30 seconds. */
const SERVER_LIMIT_MS = 35_000;
const POLL_MS = 50;

/** `undefined` if the CLI can't start. */
export async function probe(project: Project, startsServers: boolean): Promise<Answers | undefined> {
  const folder = await mkdtemp(join(tmpdir(), 'claude-diagnose-'));
  const [debugFile, copy] = [join(folder, 'debug.txt'), join(folder, 'settings.json')];
  const own = ownSettings(project);
  const report = ({ path, reason, fix, isGuard }: Problem): void => {
    project.problems.push({
      path: path === copy ? own.path! : path,
      reason,
      fix,
      ...(isGuard && { fatal: true }),
    });
  };

  async function attempt(overrides: Pick<Options, 'sandbox'>): Promise<Answers> {
    const settings = { ...own.settings, ...RUN_NOTHING, ...overrides } as Settings;
    // A file stays a file, since the rules for one differ from those for inline settings.
    if (own.path) await writeFile(copy, JSON.stringify(settings));
    const options = { ...harmless(project, startsServers), debugFile, settings: own.path ? copy : settings };
    if (overrides.sandbox) delete options.sandbox;
    const answers = await ask(options, startsServers, (problems) => problems.forEach(report));
    return { ...answers, own, log: readText(debugFile).match(/(?<=^\S+ \[(?:WARN|ERROR)\] ).*/gm) ?? [] };
  }

  try {
    return await attempt({}).catch((error: ResultError) => {
      if (error.startupFailureReason !== 'sandbox_required_unavailable') throw error;
      const fix = 'Install what it needs, or set sandbox.failIfUnavailable to false';
      report({ path: 'sandbox', reason: error.errors.join('\n'), fix, isGuard: true });
      return attempt({ sandbox: { enabled: false } });
    });
  } catch (error) {
    const fix = 'Mend that first: without the CLI, only the options and settings files can be checked';
    report({ path: project.cwd, reason: messageOf(error), fix, isGuard: true });
    return undefined;
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

function ownSettings(project: Project): Answers['own'] {
  const given = project.options.settings ?? project.options.extraArgs?.settings ?? undefined;
  if (typeof given !== 'string') return { settings: given };
  if (given.trimStart().startsWith('{')) return { settings: parseObject(given) };
  const path = resolve(project.cwd, given);
  const settings = project.readJson<Settings>(path);
  if (!settings) {
    const reason = 'options.settings names this file, which is missing or is not a JSON object';
    project.problems.push({ path, reason, fix: 'Correct the path or the file', fatal: true });
  }
  return { settings, path };
}

function harmless({ options, env }: Project, startsServers: boolean): Options {
  const keep = <T extends object>(object: T, drop: RegExp): T =>
    Object.fromEntries(Object.entries(object).filter(([name]) => !drop.test(name))) as T;
  const mapValues = <T, U>(object: Record<string, T> | undefined, map: (value: T) => U) =>
    object && Object.fromEntries(Object.entries(object).map(([name, value]) => [name, map(value)]));
  const servers: Options = {
    strictMcpConfig: true,
    mcpServers: undefined,
    agents: mapValues(options.agents, (agent) => ({ ...agent, mcpServers: undefined })),
  };
  return {
    ...keep(options, SESSION_OPTION),
    ...(!startsServers && servers),
    extraArgs: keep(
      keep(options.extraArgs ?? {}, SESSION_OPTION),
      startsServers ? /^settings$/ : /^(settings|mcp-config)$/,
    ),
    // They stay, since the CLI must confirm them, but do nothing.
    hooks: mapValues(options.hooks, (matchers) =>
      matchers?.map((matcher) => ({ ...matcher, hooks: [async () => ({})] })),
    ),
    env: { ...env, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
    persistSession: false,
    stderr: undefined,
  };
}

async function ask(
  options: Options,
  startsServers: boolean,
  inspect: (problems: Problem[]) => void,
): Promise<Omit<Answers, 'own' | 'log'>> {
  const run = new Run(options, { mode: 'startup', initializeTimeoutMs: STARTUP_LIMIT_MS, inspect });
  const request = async <T>(subtype: string, fields?: object): Promise<T> =>
    (await run.request({ subtype, ...fields })).response as T;

  async function settledServers(): Promise<McpServerStatus[]> {
    for (const deadline = Date.now() + SERVER_LIMIT_MS; ; await sleep(POLL_MS)) {
      const { mcpServers } = await request<{ mcpServers: McpServerStatus[] }>('mcp_status');
      if (Date.now() > deadline || mcpServers.every(({ status }) => status !== 'pending')) return mcpServers;
    }
  }

  try {
    const initialize = await run.initialization;
    const [context, settings, hooks, mcpServers] = await Promise.all([
      // Any more detail is counted by the API.
      request<Answers['context']>('get_context_usage', { detail: 'summary' }),
      request<Answers['settings']>('get_settings'),
      request<Answers['hooks']>('get_hooks_listing'),
      startsServers ? settledServers() : undefined,
    ]);
    return { initialize, context, settings, hooks, mcpServers };
  } finally {
    await run.stop();
  }
}

/** What the CLI logged about a file, without the file's name. */
export function complaintAbout(path: string, { log }: Answers): string | undefined {
  return log.find((line) => line.includes(`${path}: `))?.split(`${path}: `)[1];
}
