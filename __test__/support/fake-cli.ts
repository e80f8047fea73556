import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Gets the `cli` object of fake-cli-main.js. The process exits when it returns, with the code it gives. */
export type FakeScript = (cli: any, data: any) => unknown;

/**
 * Options that run `script` as the CLI. The script is sent as source text, so it sees none of the variables
 * around it: pass what it needs as `data`.
 */
export function fakeCli(script: FakeScript, data: unknown = null) {
  return {
    pathToClaudeCodeExecutable: fileURLToPath(new URL('fake-cli-main.js', import.meta.url)),
    env: {
      PATH: [dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter),
      HOME: join(tmpdir(), 'fake-cli-home'),
      FAKE_CLI_SCRIPT: `(${script})`,
      FAKE_CLI_DATA: JSON.stringify(data),
    },
  };
}
