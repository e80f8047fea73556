// Asks the planner, which owns the rules for options, what `query()` would refuse or warn of.
import type { Options } from '../../index.js';
import { messageOf } from '../common/warn.js';
import { planLaunch } from '../launch/index.js';
import type { DiagnosisProblem } from './index.js';

/** The options without those that `query()` refuses, so that the rest can still be looked at. */
export function usableOptions(options: Options, problems: DiagnosisProblem[]): Options {
  const { refusal, warnings = [] } = check(options);
  if (refusal === undefined) {
    for (const reason of warnings) problems.push({ path: 'options', reason, fix: 'Correct or remove it' });
    return options;
  }
  const without = (name: string): Options =>
    Object.fromEntries(Object.entries(options).filter(([key]) => key !== name));
  const culprit = Object.keys(options).find((name) => check(without(name)).refusal !== refusal);
  // Then the options are not to blame, and starting the CLI will meet the same error.
  if (culprit === undefined) return options;
  problems.push({ path: `options.${culprit}`, reason: refusal, fix: 'Correct or remove it', fatal: true });
  return usableOptions(without(culprit), problems);
}

function check(options: Options): { refusal?: string; warnings?: string[] } {
  const warnings: string[] = [];
  try {
    planLaunch(options, 'query', ([, message]) => warnings.push(message)).release();
    return { warnings };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
}
