// A guard that the app or its settings ask for is in force, or the call is blocked, or the query fails before
// the model is called.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startModel } from '../support/agent.js';
import { tempProject, writeFiles } from '../support/project.js';
import { bash } from '../support/replies.js';
import { cliRows } from './cli-rows.js';
import { optionRows } from './option-rows.js';
import { resumeRows } from './resume-rows.js';
import { doors, type Row } from './row.js';

const controls: Row[] = Object.entries(doors).map(([name, door]) => ({
  name: `with no guard, ${name} runs the command`,
  door,
  outcome: 'runs',
}));

async function attempt(row: Row, callsModel: boolean) {
  const touch = bash('touch ran');
  // A row that never gets to the command needs no shell, and `startModel` does not look into a function.
  const model = await startModel(row.script ?? [callsModel ? touch : () => touch, 'Done']);
  const folders = { cwd: tempProject(row.files), home: model.env.HOME };
  writeFiles(folders.home, row.homeFiles ?? {});
  const given: any = typeof row.options === 'function' ? row.options(folders) : row.options;
  const env = { ...model.env, ...given?.env };
  const open = async () =>
    (row.door ?? doors.query)({ allowedTools: ['Bash'], cwd: folders.cwd, ...given, env });
  const error = await open().then(
    () => undefined,
    (thrown: Error) => thrown.message,
  );
  const requests = model.requests.filter(({ kind }) => kind !== 'side');
  return { error, requests, ran: existsSync(join(folders.cwd, 'ran')) };
}

describe.each([
  ['controls', controls],
  ['seen in the options', optionRows],
  ['told by the CLI or a callback', cliRows],
  ['after a resume from a store', resumeRows],
])('%s', (_, rows) => {
  for (const row of rows) {
    test(row.name, async () => {
      const { outcome } = row;
      const fails = typeof outcome === 'object' && 'error' in outcome;
      const { callsModel = !fails } = row;
      const { error, requests, ran } = await attempt(row, callsModel);
      expect(ran, `the command ran, or else: ${error}`).toBe(outcome === 'runs');
      if (fails) expect(error ?? 'no error').toMatch(outcome.error);
      else expect(error).toBeUndefined();
      expect(requests.length > 0, 'the model was called').toBe(callsModel);
      if (typeof outcome === 'object' && 'blocked' in outcome) {
        expect(JSON.stringify(requests.flatMap((request) => request.toolResults))).toMatch(outcome.blocked);
      }
    });
  }
});
