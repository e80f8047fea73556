import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { SettingsError, SettingSource } from '../../index.js';
import { resolveSettings } from '../index.js';
import { native } from '../native/addon.js';
import { among, distinct, isFile } from './files.js';
import type { DiagnosisOrigin } from './index.js';
import type { Answers } from './probe.js';
import { type Project, sourceOf } from './project.js';

const EFFECTS: Record<SettingsError['effect'], string> = {
  source_ignored: 'All of it is ignored',
  value_ignored: 'A value is ignored',
  value_replaced: 'A value is replaced by a stricter one',
};

export async function settings(project: Project, answers: Answers | undefined): Promise<DiagnosisOrigin[]> {
  const { root, configDir, options } = project;
  const all = await resolveSettings({ cwd: root, configDir, managedSettings: options.managedSettings });
  const errors = all.errors ?? [];

  const files = [...all.sources, ...errors].flatMap(({ source, path }) =>
    path && ['user', 'project', 'local'].includes(source) ? [{ path, source: source as SettingSource }] : [],
  );
  // In the home folder, one file is both the user's and the project's.
  const isIncluded = among(files.filter(({ source }) => project.reads(source)).map(({ path }) => path));
  const excluded = distinct(files).filter(({ path }) => !isIncluded(path));
  for (const file of excluded) project.reportIfExcluded(file);
  const isExcluded = among(excluded.map(({ path }) => path));
  // The run's own verdict has covered most of them.
  const verdict = [...project.problems];
  const isReported = (path: string, key: string): boolean =>
    verdict.some((problem) => among([problem.path])(path) && problem.reason.includes(key));
  for (const { path = 'managed settings', key, reason, effect } of errors) {
    if (isExcluded(path) || isReported(path, effect === 'source_ignored' ? '' : (key ?? ''))) continue;
    project.report(
      path,
      `${EFFECTS[effect]}: ${key ? `${key}: ` : ''}${reason}`,
      `Correct ${key ?? 'the file'}`,
    );
  }

  const isKnown = among([...files.map(({ path }) => path), join(configDir, 'settings.json')]);
  for (const folder of project.folders().filter((folder) => folder !== root)) {
    const path = join(folder, '.claude', 'settings.json');
    if (!isFile(path) || isKnown(path)) continue;
    project.report(path, 'Project settings are not read from folders above cwd', `Set cwd to ${folder}`);
  }
  for (const { path, settings } of all.sources) {
    if (!path || isExcluded(path)) continue;
    const slips: [string, string][] = JSON.parse(await native.lesserSlips(JSON.stringify(settings)));
    for (const [key, reason] of slips) project.report(path, `${key} ${reason}`, `Correct ${key}`);
    if ('mcpServers' in settings) {
      project.report(path, 'mcpServers is not a setting', 'Move it to .mcp.json, or to options.mcpServers');
    }
  }

  for (const { path } of options.plugins ?? []) {
    if (existsSync(resolve(project.cwd, path))) continue;
    project.report('options.plugins', `There is no plugin at ${path}`, 'Correct the path');
  }

  const isSandboxMissing =
    answers?.settings.effective.sandbox?.enabled && !answers.initialize.sandbox_enabled;
  if (isSandboxMissing && !verdict.some(({ path }) => path === 'sandbox')) {
    const reason = 'The sandbox is enabled but could not start, so commands run unconfined';
    project.report('sandbox', reason, 'Install what it needs: on Linux, bubblewrap and socat');
  }

  return (answers?.settings.sources ?? []).flatMap(({ source: name }): DiagnosisOrigin[] => {
    const source = sourceOf(name);
    if (source !== 'options') return [{ source, path: all.sources.find((it) => it.source === source)?.path }];
    return answers?.own.settings || options.sandbox ? [{ source, path: answers?.own.path }] : [];
  });
}
