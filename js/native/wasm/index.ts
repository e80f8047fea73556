// Starts the WebAssembly build of the core. scripts/build-wasm.js makes this folder into dist/wasm.cjs, one file that
// holds the module and the script of its threads too, so that any bundler takes all of it along.
import { tmpdir } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { brotliDecompressSync } from 'node:zlib';
import { createContext } from '@emnapi/runtime';
import { instantiate } from './instance.js';
import { tryLock } from './lock.js';
import { newSystem } from './wasi.js';

export { spawnCli } from './spawn.js';

declare const COMPRESSED_MODULE: string;
declare const THREAD_SCRIPT: string;

const PAGES_PER_MIB = 16;

/** Returns what the addon would export. */
export function load(): unknown {
  // In Node 20's baseline compiler, `memory.atomic.wait32` zeroes the local that lies beside its address on the stack.
  // An idle driver then never wakes. Functions are compiled on first use, so the flag has to stay.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--no-liftoff');
  const code = new WebAssembly.Module(brotliDecompressSync(Buffer.from(COMPRESSED_MODULE, 'base64')));
  // Pages cost nothing until they are used, and growing is slow once threads share the memory.
  const size = { initial: 256 * PAGES_PER_MIB, maximum: 2048 * PAGES_PER_MIB };
  const memory = new WebAssembly.Memory({ ...size, shared: true });
  const os = { darwin: 'macos', win32: 'windows' }[process.platform as string] ?? process.platform;
  const system = newSystem([`TMPDIR=${tmpdir()}`, `HOST_OS=${os}`]);
  const context = createContext();
  // An app may start more work after `beforeExit`.
  context.suppressDestroy();

  const { napiModule } = instantiate(code, memory, system, {
    context,
    reuseWorker: true,
    asyncWorkPoolSize: 2,
    // The app's preloads are of no use there, and a file may be closed by another thread than opened it.
    onCreateWorker: () =>
      new Worker(THREAD_SCRIPT, {
        eval: true,
        workerData: system,
        execArgv: [],
        env: {},
        trackUnmanagedFds: false,
      }),
    beforeInit({ instance: { exports } }) {
      for (const [name, register] of Object.entries(exports)) {
        if (name.startsWith('__napi_register__')) (register as () => void)();
      }
    },
  });
  return { ...napiModule.exports, tryLock, openDatabase };
}

async function openDatabase(): Promise<never> {
  throw new Error(
    'The embedded database needs the native addon, and claude-agent-native runs as WebAssembly here. ' +
      'Deploy the addon, or keep the conversations in Redis.',
  );
}
