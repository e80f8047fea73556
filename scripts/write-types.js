// Rewrites index.d.ts and sdk-tools.d.ts from crates/types. The tests that check them for drift do the writing.
import { spawnSync } from 'node:child_process';

const env = { ...process.env, UPDATE_DECLARATIONS: '1' };
const { status, error } = spawnSync(
  'cargo',
  ['test', '-p', 'claude-agent-types', '-p', 'claude-agent', 'declarations'],
  {
    env,
    stdio: 'inherit',
  },
);
if (error) throw error;
process.exitCode = status ?? 1;
