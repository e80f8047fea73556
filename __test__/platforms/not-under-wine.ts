// The tests of the `sdk` project that can't run under Wine: by folder, then by what they need.
// Those that skip themselves with `skipIf` or `runIf` are not listed.

const unixPrograms = 'a script as a program, or `env`, `nice`, `ulimit` or the watchdog';
/** Windows can only kill a process, and reports that as exit code 1. */
const signals = 'signals';
const git = 'Git';
const cargo = 'Cargo';
const links = 'links or junctions';
const modes = 'the execute permission';
/** Node ignores the request there. */
const closing = 'a process that closes its own stdio';
/**
 * Wine's `NtTerminateProcess` may kill a thread that holds Wine's own `virtual_mutex` to take data from a pipe, and then
 * wait for that lock for good.
 */
const busyExit = 'an exit while a thread reads a pipe';
const commandLines = "other processes' command lines";

/** A name that ends in `.test.ts` is a whole file. Any other is part of a test's full name. */
export const notUnderWine: Record<string, Record<string, string[]>> = {
  client: { [commandLines]: ['its processes come to have the schema'] },
  diagnose: { [git]: ['instructions and settings that are not read'] },
  docs: { [unixPrograms]: ['isolation.md.3.ts'] },
  faults: {
    [unixPrograms]: ['the watchdog', 'out of descriptors', 'keeps what its relay leaves running'],
    [signals]: ['is killed names the signal', 'is suspended', 'with its process group', 'may tidy up first'],
    [closing]: ['closes stdout and stays', 'closes stdin and stays'],
    [modes]: ['for another reason names it'],
    [busyExit]: ['terminated in mid-stream, and exits at once'],
  },
  guards: { [git]: ['all that is planted reaches the agent', 'with it nothing does'] },
  query: {
    [unixPrograms]: ['pathToClaudeCodeExecutable is what runs'],
    [git]: ['loads just its own files', 'worktrees and added directories'],
    [signals]: ['a CLI that is killed'],
    [modes]: ['one that cannot run', 'a launch that fails has the fields'],
  },
  sessions: {
    [links]: ['by a link'],
    [git]: ['the same answers as the official SDK listSessions', 'a first prompt of 70 KB'],
  },
  types: { [cargo]: ['real-cli.test.ts', 'real-tools.test.ts'] },
};
