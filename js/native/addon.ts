import type * as Binding from '../generated/binding.js';

type Addon = typeof Binding;

/** @internal Whether this process runs on musl, as on Alpine. */
export function isMusl(): boolean {
  try {
    return (require('node:fs') as typeof import('node:fs'))
      .readFileSync('/proc/self/maps')
      .includes('/ld-musl-');
  } catch {
    // The report is slow to make, so it serves only where /proc is hidden.
    const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
    return header.glibcVersionRuntime === undefined;
  }
}

/** This platform, as the names of addons spell it. */
function currentTarget(): string {
  const { platform, arch } = process;
  if (platform === 'linux') return `linux-${arch}-${isMusl() ? 'musl' : 'gnu'}`;
  return platform === 'win32' ? `win32-${arch}-msvc` : `${platform}-${arch}`;
}

// Bundlers follow only literal paths, and forgive a missing file only inside `try`. Hence the two lists.

/** The addon of a clone, a git install or a tarball. */
// oxfmt-ignore
function builtHere(target: string): Addon | undefined {
  try {
    switch (target) {
      case 'darwin-arm64': return require('../native/claude-agent-native.darwin-arm64.node');
      case 'darwin-x64': return require('../native/claude-agent-native.darwin-x64.node');
      case 'linux-arm64-gnu': return require('../native/claude-agent-native.linux-arm64-gnu.node');
      case 'linux-arm64-musl': return require('../native/claude-agent-native.linux-arm64-musl.node');
      case 'linux-x64-gnu': return require('../native/claude-agent-native.linux-x64-gnu.node');
      case 'linux-x64-musl': return require('../native/claude-agent-native.linux-x64-musl.node');
      case 'win32-arm64-msvc': return require('../native/claude-agent-native.win32-arm64-msvc.node');
      case 'win32-x64-msvc': return require('../native/claude-agent-native.win32-x64-msvc.node');
    }
  } catch (error) {
    rethrowUnlessMissing(error, target);
  }
  return undefined;
}

/** The addon of a release, which comes as an optional dependency. */
// oxfmt-ignore
function prebuilt(target: string): Addon | undefined {
  try {
    switch (target) {
      case 'darwin-arm64': return require('claude-agent-native-darwin-arm64');
      case 'darwin-x64': return require('claude-agent-native-darwin-x64');
      case 'linux-arm64-gnu': return require('claude-agent-native-linux-arm64-gnu');
      case 'linux-arm64-musl': return require('claude-agent-native-linux-arm64-musl');
      case 'linux-x64-gnu': return require('claude-agent-native-linux-x64-gnu');
      case 'linux-x64-musl': return require('claude-agent-native-linux-x64-musl');
      case 'win32-arm64-msvc': return require('claude-agent-native-win32-arm64-msvc');
      case 'win32-x64-msvc': return require('claude-agent-native-win32-x64-msvc');
      default: return undefined;
    }
  } catch (error) {
    rethrowUnlessMissing(error, target);
  }
  throw new Error(
    `claude-agent-native has no native addon for ${target} in this install.\n` +
      `- From a registry, it comes in the optional dependency claude-agent-native-${target}: ` +
      'install again without --omit=optional.\n' +
      '- A tarball or a node_modules folder works only on the platform that made it: ' +
      'install from git on this one, which needs Rust.\n' +
      '- In a bundle, copy .node files (esbuild: --loader:.node=copy), or mark the package as external.',
  );
}

function rethrowUnlessMissing(cause: unknown, target: string): void {
  const { code, message } = cause as NodeJS.ErrnoException;
  if (code === 'MODULE_NOT_FOUND') return;
  throw new Error(
    `claude-agent-native could not load its native addon for ${target}: ${message}\n` +
      'If the file is damaged, or was built on a newer system, install the package again on this machine.',
    { cause },
  );
}

function load(target: string): Addon {
  const addon = builtHere(target) ?? prebuilt(target);
  if (addon) return addon;
  throw new Error(
    `claude-agent-native does not support ${target}. Like the Claude Code CLI, it runs on Linux, macOS and ` +
      'Windows, on x64 and arm64: use a Node built for one of those.',
  );
}

/** @internal The Rust core. */
export const native: Addon = load(currentTarget());
