import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Options } from '../../index.js';
import { bareEnv } from '../common/bare-env.js';

/**
 * Options that keep one tenant's agent from the host's configuration, environment and memory, and from those of
 * other tenants. It creates `home`, `config`, `work` and `tmp` in `dir`. This is no sandbox: tools can still reach
 * whatever the host's user can.
 */
export function isolatedOptions(params: {
  /** The tenant's own folder. Give the same one again to resume a session. */
  dir: string;
  /** Such as `ANTHROPIC_API_KEY`, which commands don't get. It can't undo the isolation: its `HOME` and the like are replaced. */
  env?: Record<string, string | undefined>;
}): Options & { cwd: string; env: Record<string, string | undefined> & { CLAUDE_CONFIG_DIR: string } } {
  const { dir, env = {}, ...rest } = params;
  if (typeof dir !== 'string' || dir === '')
    throw new TypeError("isolatedOptions() needs dir, the tenant's folder");
  if (typeof env !== 'object' || Array.isArray(env))
    throw new TypeError('isolatedOptions(): env must be an object');
  for (const key of Object.keys(rest)) {
    // To ignore one such as `disallowedTools` would be to drop a guard.
    throw new TypeError(
      `isolatedOptions() takes no ${key}. Add it to the result: { ...isolatedOptions(…), ${key} }`,
    );
  }

  const folder = (name: string): string => {
    mkdirSync(join(dir, name), { recursive: true, mode: 0o700 });
    return join(realpathSync(dir), name);
  };
  const [home, temp] = [folder('home'), folder('tmp')];
  return {
    cwd: folder('work'),
    env: {
      ...bareEnv(),
      ...env,
      HOME: home,
      USERPROFILE: home,
      CLAUDE_CONFIG_DIR: folder('config'),
      CLAUDE_CODE_TMPDIR: temp,
      TMPDIR: temp,
      TEMP: temp,
      TMP: temp,
      // If `dir` lies in a repository of the host's, git must not find that, nor the CLI show its log to the model.
      GIT_CEILING_DIRECTORIES: realpathSync(dir),
      CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: '1',
      CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
      ENABLE_CLAUDEAI_MCP_SERVERS: 'false',
    },
    hideCredentials: true,
    settingSources: [],
    strictMcpConfig: true,
    // Otherwise `@/some/file` in a prompt sends that file to the model, and no hook fires.
    verbatimPrompts: true,
  };
}
