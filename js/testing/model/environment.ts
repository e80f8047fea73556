import { mkdir, mkdtemp, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bareEnv } from '../../common/bare-env.js';

/** A complete environment for the CLI. Pass it as the `env` option. */
export interface MockEnv extends Record<string, string> {
  /** A temporary folder, removed by `close()`. */
  HOME: string;
  /** `.claude` in `HOME`: user settings go here, and sessions are saved here. */
  CLAUDE_CONFIG_DIR: string;
  ANTHROPIC_BASE_URL: string;
}

export const dummyKey = 'mock-model-key';

export async function createEnvironment(url: string): Promise<MockEnv> {
  const home = await realpath(await mkdtemp(join(tmpdir(), 'mock-model-')));
  const config = join(home, '.claude');
  const temp = join(home, 'tmp');
  await Promise.all([mkdir(config), mkdir(temp)]);
  return {
    ...bareEnv(),
    HOME: home,
    USERPROFILE: home,
    CLAUDE_CONFIG_DIR: config,
    CLAUDE_CODE_TMPDIR: temp,
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: dummyKey,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    // On Windows the CLI may run commands and hooks with PowerShell.
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    // A scripted error should end the turn, not start minutes of back-off.
    CLAUDE_CODE_MAX_RETRIES: '0',
  };
}
