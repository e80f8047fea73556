// What must work on every platform: platform.cjs CHECK. It prints "ok" if the check passes.
const assert = require('node:assert');
const { execFile, spawn } = require('node:child_process');
const { once } = require('node:events');
const { existsSync, mkdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { promisify } = require('node:util');
const sdk = require('claude-agent-native');
const { mockModel } = require('claude-agent-native/testing');

/** Under an emulator, Node has to be started by a script. */
const node = process.env.NODE_LAUNCHER ?? process.execPath;

async function until(condition) {
  for (const deadline = Date.now() + 120_000; !condition(); await sleep(100))
    assert(Date.now() < deadline, `Never came true: ${condition}`);
}

function isRunning(pid) {
  try {
    if (process.platform === 'linux') return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function withModel(script, check) {
  const model = await mockModel(script);
  const cwd = join(model.env.HOME, 'a project');
  mkdirSync(cwd);
  try {
    await check({ env: model.env, cwd, startupTimeoutMs: 300_000 }, model);
  } finally {
    await model.close();
  }
}

/** A model that never answers, and a CLI with a child that would outlive it. `begin` gives the CLI's pid and its end. */
function checkEnding(begin) {
  return withModel([() => new Promise(() => {})], async (options, model) => {
    const file = join(options.cwd, 'pid');
    const stubborn = `process.on('SIGTERM', () => {}); setTimeout(() => {}, 600000);
      require('fs').writeFileSync(process.argv[1], String(process.pid))`;
    const mcpServers = { silent: { command: node, args: ['-e', stubborn, file] } };
    const { pid, end } = await begin(
      { ...options, mcpServers, env: { ...options.env, MCP_TIMEOUT: '600000' } },
      model,
    );
    await until(() => existsSync(file) && readFileSync(file, 'utf8'));
    const pids = [pid, Number(readFileSync(file, 'utf8'))];
    assert.deepStrictEqual(pids.map(isRunning), [true, true]);
    await end();
    await until(() => !pids.some(isRunning));
  });
}

const checks = {
  async 'main-job'() {
    const said = await require('./main-job.cjs')({ ...sdk, mockModel, z: require('zod').z });
    assert.strictEqual(said, 'The price is saved.');
  },

  sessions: () =>
    withModel(['One.', 'Two.', 'Three.'], async (options, model) => {
      const place = { dir: options.cwd, configDir: options.env.CLAUDE_CONFIG_DIR };
      const sessionStore = new sdk.InMemorySessionStore();
      const ask = (prompt, more) => sdk.run({ prompt, options: { ...options, ...more } });
      const { session_id: sessionId } = (await ask('First')).result;
      await sdk.renameSession(sessionId, 'Thé "vert"', place);
      const [listed, ...others] = await sdk.listSessions(place);
      assert.deepStrictEqual([listed?.sessionId, listed?.customTitle, others], [sessionId, 'Thé "vert"', []]);

      const fork = await sdk.forkSession(sessionId, place);
      await ask('Second', { resume: fork.sessionId });
      assert.strictEqual((await sdk.getSessionMessages(fork.sessionId, place)).length, 4);

      await sdk.importSessionToStore(fork.sessionId, sessionStore, place);
      await sdk.deleteSession(fork.sessionId, place);
      await ask('Third', { resume: fork.sessionId, sessionStore });
      assert.match(JSON.stringify(model.requests.at(-1).body.messages), /First.*One\..*Second.*Two\..*Third/);
    }),

  /** A program that says what it was given stands in for the CLI. */
  async launch() {
    const awkward = [
      '',
      'two words',
      'say "hi"',
      'C:\\a folder\\',
      'back\\\\"slash',
      '%PATH% $HOME ^&|',
      'thé 茶',
    ];
    const echo = join(__dirname, 'echo.cjs');
    const env = { Mixed_Case: 'a=b', PATH: require('node:path').dirname(node) };
    const options = { executable: 'node', executableArgs: [echo, ...awkward, '--'], env };
    let stderr = '';
    const query = sdk.query({
      prompt: 'Go',
      options: { ...options, pathToClaudeCodeExecutable: 'cli.js', stderr: (text) => (stderr += text) },
    });
    await assert.rejects(query.next(), { exitCode: 7 });
    assert.deepStrictEqual(JSON.parse(stderr), [awkward, 'a=b']);
  },

  /** Windows without Git Bash, where the CLI turns its PowerShell tool on. */
  async powershell() {
    const runsWith = async (guard) => {
      let ran;
      await withModel(
        [{ tool: 'PowerShell', input: { command: 'Set-Content ran yes' } }, 'Done'],
        async (options) => {
          const canUseTool = async () => ({ behavior: 'allow' });
          await sdk.run({ prompt: 'Go', options: { ...options, canUseTool, ...guard } });
          ran = existsSync(join(options.cwd, 'ran'));
        },
      );
      return ran;
    };
    assert.deepStrictEqual(
      [await runsWith({}), await runsWith({ disallowedTools: ['Bash'] })],
      [true, false],
    );
  },

  doctor: () =>
    withModel([], async ({ env, cwd }) => {
      const manifest = require.resolve('claude-agent-native/package.json');
      const command = join(manifest, '..', Object.values(require(manifest).bin)[0]);
      const { stdout } = await promisify(execFile)(node, [...process.execArgv, command, 'doctor', cwd], {
        env,
      });
      assert.match(stdout, new RegExp(`engine: ${sdk.engine}.*No problems`, 's'));
    }),

  stop: () =>
    checkEnding(async (options) => {
      const query = sdk.query({ prompt: 'Go', options });
      return { pid: query.pid, end: () => query.return() };
    }),

  'killed-host': () =>
    checkEnding(async (options) => {
      const script = `const query = require('claude-agent-native').query({ prompt: 'Go', options: JSON.parse(process.argv[1]) });
        console.log(String(query.pid)); query.next()`;
      const args = [...process.execArgv, '-e', script, JSON.stringify(options)];
      const host = spawn(node, args, { stdio: ['ignore', 'pipe', 'ignore'] });
      const [pid] = await once(host.stdout, 'data');
      return { pid: Number(pid), end: () => host.kill('SIGKILL') };
    }),
};

checks[process.argv[2]]().then(() => console.log('ok', sdk.engine));
