// Whose credential is sent, and who can read it, on the real CLI.
import { spawn } from 'node:child_process';
import { isolatedOptions, type Options, prewarm, query, type SpawnOptions } from 'claude-agent-native';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { collect, readTurn, runAgent, startAgent, startModel } from '../support/agent.js';
import { tempProject } from '../support/project.js';
import { promptStream } from '../support/prompts.js';
import { bash } from '../support/replies.js';

const spawnClaudeCodeProcess = ({ command, args, cwd, env }: SpawnOptions) =>
  spawn(command, args, { cwd, env, stdio: ['pipe', 'pipe', 'ignore'] });
const sentBy = ({ headers }: any) =>
  [headers['x-api-key'], headers.authorization].filter(Boolean).join(' + ');

function hostHas(name: string, value: string) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

describe("against the user's settings file", () => {
  const key = { env: { ANTHROPIC_API_KEY: 'user' } };
  const own = { ANTHROPIC_API_KEY: 'app' };
  async function sent(options: Options, file: object) {
    const homeFiles = { '.claude/settings.json': file };
    const { requests } = await runAgent({ script: ['Done'], options, homeFiles, files: { 'own.json': {} } });
    return sentBy(requests[0]);
  }

  test.each<[string, Options, object, string]>([
    ['a key', {}, key, 'app'],
    ['a token', {}, { env: { ANTHROPIC_AUTH_TOKEN: 'user' }, apiKeyHelper: 'echo helper' }, 'app'],
    ['an endpoint', {}, { env: { ANTHROPIC_BASE_URL: 'http://127.0.0.1:1' } }, 'app'],
    ['a key, with a custom spawner', { spawnClaudeCodeProcess }, key, 'app'],
    ['a key, with the path of a settings file', { settings: 'own.json' }, key, 'app'],
    ["a key, with settingsDelivery: 'argv'", { settings: {}, settingsDelivery: 'argv' }, key, 'app'],
    ['a key, with inline settings', { settings: { env: { ANTHROPIC_API_KEY: 'inline' } } }, key, 'inline'],
  ])("the app's credential outranks %s", async (_, options, file, expected) => {
    expect(await sent({ env: own, ...options }, file)).toBe(expected);
  });

  test.each([{}, { settings: 'own.json' }])(
    'it still does after applyFlagSettings({ env }), with %o',
    async (more) => {
      const { prompt, send } = promptStream();
      const scenario = { homeFiles: { '.claude/settings.json': key }, files: { 'own.json': {} } };
      const agent = await startAgent({
        ...scenario,
        script: ['Done'],
        prompt,
        options: { env: own, ...more },
      });
      await agent.query.applyFlagSettings({ env: { OTHER: '1' } });
      send('Go');
      await readTurn(agent.query);
      expect(sentBy(agent.requests[0])).toBe('app');
    },
  );

  test("a key that was copied from the host's environment does not", async () => {
    hostHas('ANTHROPIC_API_KEY', 'app');
    expect(await sent({ env: own }, key)).toBe('user');
  });

  test("the app's token outranks a key that was copied", async () => {
    hostHas('ANTHROPIC_API_KEY', 'host');
    const env = { ANTHROPIC_API_KEY: 'host', CLAUDE_CODE_OAUTH_TOKEN: 'app' };
    expect(await sent({ env }, key)).toBe('Bearer app');
  });
});

test('getSettings() does not show the credential', async () => {
  const options = { env: { ANTHROPIC_API_KEY: 'app-key' }, settings: { env: { OWN: '1' } } };
  const { query: agent } = await startAgent({ script: [], prompt: promptStream().prompt, options });
  expect(JSON.stringify(await agent.request({ subtype: 'get_settings' }))).toContain('app-key');
  const { effective, sources } = await agent.getSettings();
  expect([effective, sources]).toEqual([
    options.settings,
    [{ source: 'flagSettings', settings: options.settings }],
  ]);
});

test("a claim's token outranks the spare's", async () => {
  const model = await startModel(['Done']);
  const env = { ...model.env, ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: 'spare' };
  await using spare = await prewarm({ options: { env } });
  const options = { cwd: tempProject(), env: { CLAUDE_CODE_OAUTH_TOKEN: 'claim' } };
  await collect(spare.claim({ prompt: 'Go', options }));
  expect(sentBy(model.requests[0])).toBe('Bearer claim');
});

describe.runIf(process.platform === 'linux')('under isolatedOptions()', () => {
  const SECRET = 'SECRET-1';
  const places = {
    variables: 'env',
    "the CLI's variables": 'cat /proc/$PPID/environ',
    arguments: 'cat /proc/$PPID/cmdline',
    descriptor: 'timeout 1 cat /proc/$PPID/fd/3',
    files: 'find .. -type f -exec cat {} +',
  };
  const looks = Object.entries(places).map(
    ([name, look]) => `${look} | grep -aq 'SECRET-[1]' && echo "${name}"`,
  );

  test.each<[string, object, Options, string, string[]]>([
    ['a key', { ANTHROPIC_API_KEY: SECRET }, {}, SECRET, []],
    ['an OAuth token', { CLAUDE_CODE_OAUTH_TOKEN: SECRET }, {}, `Bearer ${SECRET}`, []],
    ['a key in inline settings', {}, { settings: { env: { ANTHROPIC_API_KEY: SECRET } } }, SECRET, []],
    ['a gateway token', { ANTHROPIC_AUTH_TOKEN: SECRET }, {}, `Bearer ${SECRET}`, ["the CLI's variables"]],
    [
      'a key, with a spawner',
      { ANTHROPIC_API_KEY: SECRET },
      { spawnClaudeCodeProcess },
      SECRET,
      ["the CLI's variables"],
    ],
    [
      'a key, with hideCredentials off',
      { ANTHROPIC_API_KEY: SECRET },
      { hideCredentials: false },
      SECRET,
      ['variables', "the CLI's variables"],
    ],
  ])('where a command finds %s', async (_, credential, more, header, found) => {
    const model = await startModel([bash(`{ ${looks.join('; ')}; } 2>/dev/null; echo end`), 'Done']);
    const env = { ...model.env, ANTHROPIC_API_KEY: undefined, ...credential };
    const canUseTool = async () => ({ behavior: 'allow' as const });
    const options: Options = { ...isolatedOptions({ dir: tempProject(), env }), canUseTool, ...more };
    await collect(query({ prompt: 'Go', options: { ...options, permissionMode: 'default' } }));
    expect(model.requests.map(sentBy)).toEqual([header, header]);
    expect(model.requests[1].toolResults[0].text.split('\n')).toEqual([...found, 'end']);
  });
});
