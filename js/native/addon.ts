// Loads the Rust core: the addon for this platform, or else the WebAssembly build.
import { createRequire } from 'node:module';
import { messageOf, warn } from '../common/warn.js';
import type * as Binding from '../generated/binding.js';
import { findInstalled, isBundled, isMusl, PACKAGE } from './installed.js';
import type * as Wasm from './wasm/index.js';

type Addon = typeof Binding;

/** That of package.json, filled in by the build. */
declare const PACKAGE_VERSION: string;

/** This platform, as the names of addons spell it. */
function currentTarget(): string {
  const { platform, arch } = process;
  if (platform === 'linux') return `linux-${arch}-${isMusl() ? 'musl' : 'gnu'}`;
  return platform === 'win32' ? `win32-${arch}-msvc` : `${platform}-${arch}`;
}

/** `undefined` if the install has no addon for `target`. */
function loadAddon(target: string): Addon | undefined {
  const file = `${PACKAGE}.${target}.node`;
  const path = findInstalled(isBundled() ? [`./${file}`, `./native/${file}`] : [`../native/${file}`]);
  if (path === undefined) return undefined;
  const addon: Addon = createRequire(path)(path);
  if (addon.version() === PACKAGE_VERSION) return addon;
  throw new Error(`${path} is version ${addon.version()}, but the JavaScript is version ${PACKAGE_VERSION}`);
}

function load(target: string): { native: Addon; wasm?: typeof Wasm } {
  let cause: unknown;
  try {
    const native = loadAddon(target);
    if (native) return { native };
  } catch (error) {
    cause = error;
  }
  const isDisabled = (cause as NodeJS.ErrnoException | undefined)?.code === 'ERR_DLOPEN_DISABLED';
  const problem = cause
    ? `${PACKAGE} could not load its native addon for ${target}: ${messageOf(cause)}`
    : `${PACKAGE} has no native addon for ${target} in this ${isBundled() ? 'bundle' : 'install'}.`;

  // It is empty in a package that was built with Rust alone.
  const wasm: typeof Wasm | Record<string, never> = require('./wasm.cjs');
  if (wasm.load) {
    if (cause && !isDisabled) warn('CLAUDE_SDK_ADDON_FAILED', `${problem}\nIt runs as WebAssembly instead.`);
    return { native: wasm.load() as Addon, wasm: wasm as typeof Wasm };
  }
  const remedy = isDisabled
    ? 'Let Node load addons'
    : isBundled()
      ? `Copy ${PACKAGE}.${target}.node from the package's native/ folder to the folder of the bundle`
      : 'Build and install the package again on this machine';
  throw new Error(
    `${problem}\n${remedy}, or install a release (\`npm run dist\`), which runs on every platform and as WebAssembly.`,
    { cause },
  );
}

/** @internal The Rust core, and what goes with it if it is WebAssembly. */
export const { native, wasm } = load(currentTarget());

/** How the Rust core runs: as a native addon, or as WebAssembly where no addon can be loaded. */
export const engine: 'native' | 'wasm' = wasm ? 'wasm' : 'native';
