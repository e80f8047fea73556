// The CLI says what it loaded. Each topic looks for what else it might have, and explains the difference.
import type { Options } from '../../index.js';
import { agents } from './agents.js';
import { hooks } from './hooks.js';
import type { Diagnosis } from './index.js';
import { instructions } from './instructions.js';
import { mcpServers } from './mcp.js';
import { usableOptions } from './options.js';
import { probe } from './probe.js';
import { Project } from './project.js';
import { redact } from './secrets.js';
import { settings } from './settings.js';
import { skills } from './skills.js';

export async function examine(given: Options, startsServers: boolean): Promise<Diagnosis> {
  const problems: Diagnosis['problems'] = [];
  const project = new Project(usableOptions(given, problems), problems);
  const answers = await probe(project, startsServers);
  const sources = await settings(project, answers);
  const loaded: Diagnosis['loaded'] = {
    settings: sources,
    instructions: answers ? instructions(project, answers) : [],
    skills: answers ? skills(project, answers) : [],
    agents: answers ? agents(project, answers) : [],
    hooks: answers ? hooks(project, answers, sources) : [],
    mcpServers: answers ? mcpServers(project, answers) : [],
    sandbox: answers?.initialize.sandbox_enabled ?? false,
    cliVersion: answers?.initialize.claude_code_version,
  };
  problems.sort((a, b) => Number(!a.fatal) - Number(!b.fatal));
  return { loaded, problems: redact(problems, [given, project.env, answers?.settings, ...project.parsed]) };
}
