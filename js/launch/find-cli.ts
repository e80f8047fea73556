import { CLINotFoundError } from '../common/errors.js';
import { findInstalled, isBundled, isMusl } from '../native/installed.js';

const PLATFORMS = ['darwin-arm64', 'darwin-x64', 'linux-arm64', 'linux-x64', 'win32-arm64', 'win32-x64'];
const platform = `${process.platform}-${process.arch}`;

let found: string | undefined;

/** The CLI that was installed with this package, if it was. */
export function findCli(): string | undefined {
  return (found ??= search());
}

export function cliNotFound(): CLINotFoundError {
  return new CLINotFoundError(
    `Claude Code native binary not found for ${platform}. ${remedy()} set options.pathToClaudeCodeExecutable`,
  );
}

function remedy(): string {
  const [name] = packageNames();
  if (!PLATFORMS.includes(platform)) return 'There is no build of it for this platform, so';
  if (!isBundled() && !process.env.NEXT_RUNTIME)
    return `It comes in the optional dependency ${name}: install again without --omit=optional, or`;
  const step = process.env.NEXT_RUNTIME
    ? `Add outputFileTracingIncludes: { '/*': ['./node_modules/${name}/*'] } to your Next.js config`
    : `Deploy node_modules/${name} in or above the folder of the bundle`;
  return `A bundle leaves it behind. ${step}, or`;
}

function search(): string | undefined {
  const file = process.platform === 'win32' ? 'claude.exe' : 'claude';
  const path = findInstalled(packageNames().map((name) => `${name}/${file}`));
  // Electron reads files inside its archive, but the system can only run the unpacked copy.
  return path?.replace(/\.asar(?=[\\/])/, '.asar.unpacked');
}

/** The best fit comes first. Some package managers install the Linux builds for both C libraries. */
function packageNames(): string[] {
  const name = `@anthropic-ai/claude-agent-sdk-${platform}`;
  if (process.platform !== 'linux') return [name];
  return isMusl() ? [`${name}-musl`, name] : [name, `${name}-musl`];
}
