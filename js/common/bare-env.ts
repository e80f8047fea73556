/** All that is taken from the host: what it takes to find and start programs. */
const INHERITED = ['PATH', 'PATHEXT', 'SystemRoot', 'ComSpec', 'CLAUDE_CODE_GIT_BASH_PATH'];

export function bareEnv(): Record<string, string> {
  return Object.fromEntries(
    INHERITED.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])),
  );
}
