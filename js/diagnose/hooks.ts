import { accessSync, constants } from 'node:fs';
import { resolve } from 'node:path';
import { isFile } from './files.js';
import type { Diagnosis, DiagnosisOrigin } from './index.js';
import type { Answers } from './probe.js';
import { type Project, sourceOf } from './project.js';

const TOOL_EVENTS = [
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'PermissionRequest',
  'PermissionDenied',
];
/** A command's script, with the interpreter before it if there is one. Anything less plain is left alone. */
const SCRIPT = /^((?:node|bash|sh|python3?) )?(\$\{?CLAUDE_PROJECT_DIR\}?|~|\.|\.claude)?(\/[\w./-]+)(?: |$)/;

export function hooks(
  project: Project,
  answers: Answers,
  sources: DiagnosisOrigin[],
): Diagnosis['loaded']['hooks'] {
  const loaded: Diagnosis['loaded']['hooks'] = [];
  const { eventCatalog, policy } = answers.hooks;

  for (const { event, matcher, source: name, type, commandText, condition } of answers.hooks.hooks) {
    const source = sourceOf(name);
    const path = sources.find((origin) => origin.source === source)?.path;
    const report = (reason: string, fix: string): void =>
      project.report(
        path ?? (source === 'options' ? 'options.settings' : source),
        `The ${event} hook ${reason}`,
        fix,
      );

    if (policy.disabledByPolicy || (source !== 'managed' && (policy.managedOnly || isDisabled(answers)))) {
      const setting = policy.managedOnly ? 'allowManagedHooksOnly' : 'disableAllHooks';
      report(`never runs, since ${setting} is set`, `Remove ${setting}`);
      continue;
    }
    loaded.push({ event, matcher: matcher || undefined, type, source, path });
    if (condition && !TOOL_EVENTS.includes(event))
      report('never runs, since "if" needs a tool call', 'Remove "if"');
    if (matcher && matcher !== '*' && eventCatalog.some((it) => it.name === event && !it.supportsMatcher)) {
      report('runs every time, since this event ignores its matcher', 'Remove the matcher');
    }
    if (type === 'command' && source !== 'plugin') checkScript(project, commandText, report);
  }

  for (const [event, matchers] of Object.entries(project.options.hooks ?? {})) {
    for (const { matcher } of matchers ?? []) {
      loaded.push({ event, matcher, type: 'callback', source: 'options' });
      if (event !== 'Setup' && !(event === 'SessionStart' && matcher === 'startup')) continue;
      const reason = `The ${event} callback never runs at launch, which comes before the CLI knows of callbacks`;
      project.report('options.hooks', reason, 'Run it before query(), or make it a command hook in settings');
    }
  }
  return loaded;
}

/** Whether hooks would be off, had we not turned them off ourselves. */
function isDisabled({ settings, own }: Answers): boolean {
  const values = settings.sources.map(
    (it) => (sourceOf(it.source) === 'options' ? own : it).settings?.disableAllHooks,
  );
  return values.findLast((value) => value !== undefined) ?? false;
}

function checkScript(project: Project, command: string, report: (reason: string, fix: string) => void): void {
  const [, interpreter, base, rest] = SCRIPT.exec(command.replace(/["']/g, '')) ?? [];
  // Inside quotes, a space is part of the path.
  if (!rest || /^[^"']*["'][^"']* /.test(command.slice(interpreter?.length).split(/["'] /)[0]!)) return;
  const folder = base === '~' ? project.home : base?.startsWith('$') ? project.root : (base ?? '');
  const path = resolve(project.cwd, folder + rest);
  if (!isFile(path)) return report(`runs ${path}, which does not exist`, 'Correct the path');
  try {
    if (!interpreter) accessSync(path, constants.X_OK);
  } catch {
    report(`runs ${path}, which is not executable`, `chmod +x ${path}`);
  }
}
