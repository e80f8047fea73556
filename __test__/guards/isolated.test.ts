import { execFileSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isolatedOptions, listSessions, type Options, query } from 'claude-agent-native';
import { expect, onTestFinished, test, vi } from 'vitest';
import { collect, ofSubtype, startModel } from '../support/agent.js';
import { tempProject, writeFiles } from '../support/project.js';

const preset = { type: 'preset', preset: 'claude_code' } as const;

/** A host whose repository, home folder and environment all have something that a tenant must not see. */
async function plantedHost() {
  const model = await startModel([{ tool: 'Bash', input: { command: 'env; git log' } }, 'Done']);
  const root = tempProject({
    'CLAUDE.md': 'PLANTED_PARENT_MEMORY',
    'tenants/other/secret.txt': 'PLANTED_OTHER_TENANT',
    '.mcp.json': { mcpServers: { planted: { command: 'true' } } },
  });
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: root,
      env: { PATH: process.env.PATH },
    });
  git('init', '--quiet');
  git('commit', '--quiet', '--allow-empty', '--message', 'PLANTED_COMMIT');
  const hook = { hooks: [{ type: 'command', command: `touch ${join(root, 'hook-ran')}` }] };
  writeFiles(model.env.CLAUDE_CONFIG_DIR, {
    'CLAUDE.md': 'PLANTED_USER_MEMORY',
    'settings.json': { env: { FROM_SETTINGS: 'PLANTED_SETTING' }, hooks: { UserPromptSubmit: [hook] } },
  });
  vi.stubEnv('HOST_SECRET', 'PLANTED_VARIABLE');
  onTestFinished(() => void vi.unstubAllEnvs());

  async function leaks(options: Options) {
    const prompt = `Summarize @${join(root, 'tenants/other/secret.txt')}`;
    const messages = await collect(
      query({ prompt, options: { ...options, systemPrompt: preset, allowedTools: ['Bash'] } }),
    );
    const found = new Set(JSON.stringify(model.requests.map(({ body }) => body)).match(/PLANTED_[A-Z_]+/g));
    if (model.requests.some(({ system, text }) => `${system}${text}`.includes('/memory/')))
      found.add('auto memory');
    if (existsSync(join(root, 'hook-ran'))) found.add('hook');
    if (ofSubtype(messages, 'init')[0]!.mcp_servers.length > 0) found.add('server');
    return [...found].sort();
  }
  return { model, dir: join(root, 'tenants/one'), leaks };
}

test('without it, all that is planted reaches the agent', async () => {
  const { model, dir, leaks } = await plantedHost();
  writeFiles(dir, { 'notes.txt': '' });
  expect(await leaks({ cwd: dir, env: { ...model.env, HOST_SECRET: process.env.HOST_SECRET } })).toEqual([
    'PLANTED_COMMIT',
    'PLANTED_OTHER_TENANT',
    'PLANTED_PARENT_MEMORY',
    'PLANTED_SETTING',
    'PLANTED_USER_MEMORY',
    'PLANTED_VARIABLE',
    'auto memory',
    'hook',
    'server',
  ]);
});

test("with it nothing does, and the session is saved in the tenant's folder", async () => {
  const { model, dir, leaks } = await plantedHost();
  const options = isolatedOptions({ dir, env: { ...model.env, GIVEN: 'on purpose' } });
  expect(await leaks(options)).toEqual([]);

  const printed = model.requests.at(-1)!.toolResults[0]!.text.split('\n');
  expect(printed).toEqual(
    expect.arrayContaining(['GIVEN=on purpose', `HOME=${dir}/home`, `PWD=${dir}/work`]),
  );
  expect(await listSessions({ configDir: options.env.CLAUDE_CONFIG_DIR })).toHaveLength(1);
  expect(await listSessions({ configDir: model.env.CLAUDE_CONFIG_DIR })).toEqual([]);
  expect(statSync(options.env.CLAUDE_CONFIG_DIR).mode & 0o777).toBe(0o700);
});

test('keeps what the CLI needs to find its shell on Windows', () => {
  vi.stubEnv('CLAUDE_CODE_GIT_BASH_PATH', 'D:\\git\\bash.exe');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(isolatedOptions({ dir: tempProject() }).env.CLAUDE_CODE_GIT_BASH_PATH).toBe('D:\\git\\bash.exe');
});

test('refuses what it would otherwise ignore', () => {
  const dir = tempProject();
  expect(() => isolatedOptions({ dir: '' })).toThrow('needs dir');
  expect(() => isolatedOptions({ dir, env: 'A=1' as any })).toThrow('env must be an object');
  expect(() => isolatedOptions({ dir, disallowedTools: ['Bash'] } as any)).toThrow(
    'takes no disallowedTools',
  );
});
