import { warn } from '../common/warn.js';

/** These describe the app's code, which is the same for every query. */
const ONCE = new Set(['CLAUDE_SDK_UNKNOWN_OPTION', 'CLAUDE_SDK_SETTING_IGNORED']);
const MAX_REMEMBERED = 1000;
const reported = new Set<string>();

/** Emits a warning that the core gave about the options. */
export function report([code, message]: [string, string]): void {
  if (ONCE.has(code)) {
    if (reported.has(message)) return;
    if (reported.size === MAX_REMEMBERED) reported.clear();
    reported.add(message);
  }
  warn(code, message);
}
