// The tests of the `sdk` project that can't run under Wine: by folder, then by what they need.
//
// Two kinds skip themselves and are not listed: those that say so with `skipIf` or `runIf`, and those whose script
// plainly calls Bash (see `startModel`).

/** The CLI has no Bash tool and runs no command hook without one. MSYS2's hangs under Wine when it forks. */
const shell = 'a POSIX shell or its tools';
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
  docs: { [shell]: ['isolation.md.3.ts'] },
  examples: { [shell]: ["'deferred-calls'", "'hooks'", "'permissions'", "'tour'", "'typed-tools'"] },
  faults: {
    [shell]: [
      'what a hook of the real CLI detaches',
      'the watchdog',
      'a slow SessionEnd hook',
      'out of descriptors',
      'keeps what its relay leaves running',
    ],
    [signals]: ['is killed names the signal', 'is suspended', 'with its process group', 'may tidy up first'],
    [closing]: ['closes stdout and stays', 'closes stdin and stays'],
    [modes]: ['for another reason names it'],
    [busyExit]: ['terminated in mid-stream, and exits at once'],
  },
  guards: { [shell]: ["a skill's own command", 'a PreSkillShellCommand hook'] },
  host: {
    [shell]: ['an approved command runs where the shell was', 'beside background work outlasts close()'],
  },
  query: {
    [shell]: ['brings its command, skill, agent and hook', 'pathToClaudeCodeExecutable is what runs'],
    [git]: ['loads just its own files', 'worktrees and added directories'],
    [signals]: ['a CLI that is killed'],
    [modes]: ['one that cannot run', 'a launch that fails has the fields'],
  },
  sessions: {
    [links]: ['by a link'],
    [git]: ['the same answers as the official SDK listSessions', 'a first prompt of 70 KB'],
    [shell]: ['the recording holds what these tests are about'],
  },
  types: { [cargo]: ['real-cli.test.ts', 'real-tools.test.ts'] },
  warm: { [shell]: ["keep their callers' traces and baggage"] },
};
