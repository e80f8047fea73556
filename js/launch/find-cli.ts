import { CLINotFoundError } from '../common/errors.js';
import { isMusl } from '../native/addon.js';

const PLATFORMS = ['darwin-arm64', 'darwin-x64', 'linux-arm64', 'linux-x64', 'win32-arm64', 'win32-x64'];
const platform = `${process.platform}-${process.arch}`;

let found: string | undefined;

/** The CLI that was installed with this package, if it was. */
export function findCli(): string | undefined {
  return (found ??= search());
}

export function cliNotFound(): CLINotFoundError {
  const remedy = PLATFORMS.includes(platform)
    ? `It comes in the optional dependency ${packageNames()[0]}: install again without --omit=optional, or`
    : 'There is no build of it for this platform, so';
  return new CLINotFoundError(
    `Claude Code native binary not found for ${platform}. ${remedy} set options.pathToClaudeCodeExecutable`,
  );
}

function search(): string | undefined {
  const file = process.platform === 'win32' ? 'claude.exe' : 'claude';
  for (const name of packageNames()) {
    try {
      // Electron reads files inside its archive, but the system can only run the unpacked copy.
      return require.resolve(`${name}/${file}`).replace(/\.asar(?=[\\/])/, '.asar.unpacked');
    } catch {
      // It is not installed.
    }
  }
  return undefined;
}

/** The best fit comes first. Some package managers install the Linux builds for both C libraries. */
function packageNames(): string[] {
  const name = `@anthropic-ai/claude-agent-sdk-${platform}`;
  if (process.platform !== 'linux') return [name];
  return isMusl() ? [`${name}-musl`, name] : [name, `${name}-musl`];
}
