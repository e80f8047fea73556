import type { Options, SettingSource } from '../../index.js';

/** Something that is on disk or in the options, but not in effect. */
export interface DiagnosisProblem {
  /** A file, or an option such as `options.skills`. */
  path: string;
  reason: string;
  fix: string;
  /** `query()` would fail on it. */
  fatal?: true;
}

/** Where something that was loaded comes from. */
export interface DiagnosisOrigin {
  source: SettingSource | 'managed' | 'options' | 'plugin' | 'built-in' | (string & {});
  path?: string;
}

export interface Diagnosis {
  loaded: {
    /** Lowest first. */
    settings: DiagnosisOrigin[];
    /** CLAUDE.md files, rules and what they import. `onDemand` ones wait for a file that matches their `paths`. */
    instructions: (DiagnosisOrigin & { onDemand?: true })[];
    /** Skills and commands. `onDemand` ones wait for a matching file, or for the user to type their name. */
    skills: (DiagnosisOrigin & { name: string; onDemand?: true })[];
    agents: (DiagnosisOrigin & { name: string })[];
    hooks: (DiagnosisOrigin & { event: string; matcher?: string; type: string })[];
    /** `status` is that of `mcpServerStatus()`, or `not-started`. */
    mcpServers: (DiagnosisOrigin & { name: string; status: string })[];
    /** Whether commands run in the sandbox. */
    sandbox: boolean;
    /** Absent if the CLI did not start. */
    cliVersion?: string;
  };
  problems: DiagnosisProblem[];
}

/**
 * Says what a query with these options would load, and why anything else on disk is not in effect.
 *
 * It starts the CLI, but needs no key, calls no model and runs none of the project's hooks. What would make
 * `query()` fail is among the `problems`. MCP servers are listed, and started only with `startMcpServers`.
 */
export async function diagnose(
  options: Options = {},
  { startMcpServers = false }: { startMcpServers?: boolean } = {},
): Promise<Diagnosis> {
  // The build makes that file from examine.ts, so that no app loads it before it is used.
  const { examine }: typeof import('./examine.js') = require('./diagnose.cjs');
  return examine(options ?? {}, startMcpServers);
}
