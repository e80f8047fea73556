import { join } from 'node:path';
import { isFile } from './files.js';
import type { Diagnosis, DiagnosisOrigin } from './index.js';
import type { Answers } from './probe.js';
import { type Candidate, type Project, sourceOf } from './project.js';

type Declared = DiagnosisOrigin & { name: string };
type Config = { mcpServers?: object; projects?: Record<string, Config | undefined> };

export function mcpServers(project: Project, answers: Answers): Diagnosis['loaded']['mcpServers'] {
  const declared = declarations(project).filter((server) => !reportIfLeftOut(project, answers, server));
  const started = answers.mcpServers;
  // The CLI can't list servers without starting them.
  if (!started) return declared.map((server) => ({ ...server, status: 'not-started' }));

  for (const { name, path = 'options.mcpServers' } of declared) {
    if (started.some((server) => server.name === name)) continue;
    const fix = 'Check its entry, and the settings allowedMcpServers and deniedMcpServers';
    project.report(path, `The CLI left out the MCP server "${name}"`, fix);
  }
  return started.map(({ name, status, error, source: given, scope }) => {
    const source = sourceOf(given ?? scope ?? 'options');
    const path = declared.find((server) => server.name === name && server.source === source)?.path;
    if (status !== 'connected') {
      const reason = `The MCP server "${name}" has the status ${status}${error ? `: ${error}` : ''}`;
      const fix = status === 'needs-auth' ? 'Give it credentials' : 'Try its command or URL by hand';
      project.report(path ?? (source === 'options' ? 'options.mcpServers' : source), reason, fix);
    }
    return { name, status, source, path };
  });
}

function reportIfLeftOut(project: Project, answers: Answers, { name, source, path }: Declared): boolean {
  const { disabledMcpjsonServers: disabled } = answers.settings.effective;
  const isStrict = project.options.strictMcpConfig;
  if (!path || !(isStrict || (source === 'project' && disabled?.includes(name)))) return false;
  const [cause, fix] = isStrict
    ? ['strictMcpConfig', 'Add it to options.mcpServers']
    : ['disabledMcpjsonServers', 'Take it off that list'];
  project.report(path, `${cause} leaves out the MCP server "${name}"`, fix);
  return true;
}

function declarations(project: Project): Declared[] {
  const { root, cwd, home, configDir, env, options } = project;
  const inFile = (file: Candidate, config: Config | undefined): Declared[] => {
    const names = Object.keys(config?.mcpServers ?? {});
    return names.length === 0 || project.reportIfExcluded(file)
      ? []
      : names.map((name) => ({ name, ...file }));
  };

  const path = join(root, '.mcp.json');
  const shared = project.readJson<Config>(path);
  if (isFile(path) && !shared?.mcpServers) {
    project.report(path, 'It is not JSON of the form { "mcpServers": { … } }', 'Correct the file');
  }
  for (const stray of ['mcp.json', '.mcp.json'].map((name) => join(root, '.claude', name)).filter(isFile)) {
    project.report(stray, 'MCP servers are not read from here', `Move it to ${path}`);
  }
  const globalPath = join(env.CLAUDE_CONFIG_DIR ? configDir : home, '.claude.json');
  const global = project.readJson<Config>(globalPath);
  return [
    ...inFile({ path: globalPath, source: 'user' }, global),
    ...inFile({ path, source: 'project' }, shared),
    ...inFile({ path: globalPath, source: 'local' }, global?.projects?.[cwd]),
    ...Object.keys(options.mcpServers ?? {}).map((name) => ({ name, source: 'options' })),
  ];
}
