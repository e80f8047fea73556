// Who has a process, and what survives its end.
import { AsyncLocalStorage } from 'node:async_hooks';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { context, propagation } from '@opentelemetry/api';
import { isolatedOptions, type PermissionUpdate } from 'claude-agent-native';
import { expect, onTestFinished, test } from 'vitest';
import { collect } from '../support/agent.js';
import { tempProject } from '../support/project.js';
import {
  allow,
  ask,
  bash,
  clis,
  endOf,
  eventually,
  type NewStorage,
  pendingCall,
  setUp,
  untilAsleep,
} from './support.js';

export function places(storage: NewStorage) {
  test('wake() starts the process that the next prompts use', async () => {
    const { open, requests } = await setUp(storage, () => 'Done');
    const { host, chat } = await open();
    await chat.wake();
    await eventually(() => host.load()).toEqual({ running: 1, idle: 1, queued: 0 });
    const woken = clis();
    expect(woken).toHaveLength(1);
    expect(requests).toEqual([]);
    await ask(chat, 'One');
    await ask(chat, 'Two');
    expect(clis()).toEqual(woken);
  });

  test('a prompt that meets the end of idleMs still runs, once', async () => {
    const { open, requests } = await setUp(storage, () => 'Done');
    const { chat } = await open({ idleMs: 20 });
    const pauses = [0, 10, 14, 17, 19, 21];
    for (const pause of pauses) {
      expect((await ask(chat, `After ${pause}`)).status).toBe('success');
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    expect(requests).toHaveLength(pauses.length);
  });

  test('an idle conversation has no process, and wakes with its history, also in another folder', async () => {
    const { open, requests } = await setUp(storage, () => 'Noted');
    const { host, chat } = await open({ idleMs: 0 }, () => ({ cwd: tempProject() }));
    await chat.wake();
    await untilAsleep(host);
    for (const prompt of ['My number is 4711', 'And my name is Ada', 'What do you know?']) {
      expect((await ask(chat, prompt)).status).toBe('success');
      await untilAsleep(host);
    }
    expect(requests[2]!.text).toMatch(/4711.*Noted.*Ada.*Noted/s);
    expect(await collect(host.conversations())).toMatchObject([{ id: 'chat', status: 'idle' }]);
  });

  test('at most maxRunning processes exist, and conversations take turns', async () => {
    const counts: number[] = [];
    let release!: () => void;
    const queued = new Promise<void>((resolve) => (release = resolve));
    const { open, requests } = await setUp(
      storage,
      async () => (await queued, counts.push(clis().length), 'Done'),
    );
    const { host } = await open({ maxRunning: 1 });
    for (const id of ['a1', 'a2', 'b1', 'c1']) await host.conversation(id[0]!).send(id, { id });
    await eventually(() => host.load()).toEqual({ running: 1, idle: 0, queued: 2 });
    const statuses = (await collect(host.conversations())).map(({ id, status }) => `${id} ${status}`);
    expect(statuses.sort()).toEqual(['a running', 'b queued', 'c queued']);
    release();
    await endOf(host.conversation('a'), 'a2');
    // Long before idleMs, the idle process makes way.
    await ask(host.conversation('d'), 'd1');
    expect(requests.map(({ prompt }) => prompt)).toEqual(['a1', 'b1', 'c1', 'a2', 'd1']);
    expect(counts).toEqual([1, 1, 1, 1, 1]);
  }, 25_000);

  test('the queues are bounded, and a refused prompt leaves no trace', async () => {
    const { open } = await setUp(storage, []);
    const { host, chat } = await open({ maxRunning: 1, maxQueued: 3, options: () => new Promise(() => {}) });
    await Promise.all(Array.from({ length: 100 }, () => chat.send('Go')));
    await expect(chat.send('Go')).rejects.toMatchObject({ errorClass: 'queue_full' });
    await eventually(() => host.load()).toMatchObject({ running: 1, queued: 0 });

    const burst = await Promise.allSettled([...'abcdefgh'].map((id) => host.conversation(id).send('Go')));
    const refused = burst.filter((outcome) => outcome.status === 'rejected');
    expect(refused.map(({ reason }) => reason.errorClass)).toEqual(Array(5).fill('queue_full'));
    expect(await collect(host.conversations())).toHaveLength(4);
  });

  test('the mode, rules and directories that were granted outlast the process', async () => {
    const outside = tempProject();
    const write = (name: string) => ({
      tool: 'Write',
      input: { file_path: join(outside, name), content: 'x\n' },
    });
    const ruled = `node -e "require('fs').writeFileSync('ruled','x\\n')"`;
    const attempt = [[bash(ruled), write('made'), bash('echo forbidden')], 'Done'];
    const { open, requests } = await setUp(storage, [
      ...attempt,
      bash('echo approved'),
      'Done',
      ...attempt,
      bash('echo approved'),
      ...attempt,
    ]);
    const { host, chat } = await open({ idleMs: 0 }, { allowedTools: [] });
    const failures = () => requests.at(-1)!.toolResults.map(({ isError }) => isError);
    await ask(chat, 'Before');
    expect(failures()).toEqual([true, true, false]);

    const destination = 'session';
    const updatedPermissions: PermissionUpdate[] = [
      { type: 'addRules', behavior: 'allow', rules: [{ toolName: 'Bash', ruleContent: ruled }], destination },
      {
        type: 'addRules',
        behavior: 'ask',
        rules: [{ toolName: 'Bash', ruleContent: 'echo forbidden' }],
        destination,
      },
      { type: 'addDirectories', directories: [outside], destination },
      { type: 'setMode', mode: 'acceptEdits', destination },
    ];
    const granting = await chat.send('Grant');
    await chat.answer((await pendingCall(chat)).id, { ...allow, updatedPermissions });
    await endOf(chat, granting);
    await untilAsleep(host);
    await ask(chat, 'After');
    expect(failures()).toEqual([false, false, true]);

    const revoking = await chat.send('Revoke');
    const revocation = { ...updatedPermissions[0], type: 'removeRules' } as PermissionUpdate;
    await chat.answer((await pendingCall(chat)).id, { ...allow, updatedPermissions: [revocation] });
    await endOf(chat, revoking);
    expect(failures()).toEqual([true, false, true]);
  });

  test('a process with background work stays, and the turn that the work starts has no prompt', async () => {
    const waiting = bash('until [ -e go ]; do sleep 0.05; done', { run_in_background: true });
    const { open, cwd, requests } = await setUp(storage, [waiting, 'Started', 'It ended', 'Done']);
    const { host, chat } = await open({ maxRunning: 1, idleMs: 0 });
    await ask(chat, 'Start it');
    const other = ask(host.conversation('other'), 'Let me in');
    await eventually(() => host.load()).toEqual({ running: 1, idle: 0, queued: 1 });
    writeFileSync(join(cwd, 'go'), '');
    expect((await endOf(chat, null)).status).toBe('success');
    expect(requests[2]!.text).toContain('completed (exit code 0)');
    expect((await other).status).toBe('success');
  });

  test('background work keeps its place no longer than backgroundMs', async () => {
    const { open } = await setUp(storage, [bash('sleep 600', { run_in_background: true }), 'Started']);
    const { host, chat } = await open({ backgroundMs: 100 });
    await ask(chat, 'Start it');
    await untilAsleep(host);
  });

  test('a process with a scheduled wake-up stays', async () => {
    const schedule = { tool: 'CronCreate', input: { cron: '0 0 29 2 *', prompt: 'Leap' } };
    const { open, requests } = await setUp(storage, [schedule, 'Scheduled', 'Hello']);
    const { host, chat } = await open({ idleMs: 0 }, { tools: ['CronCreate'], allowedTools: ['CronCreate'] });
    await ask(chat, 'Remind me');
    expect(requests[1]!.toolResults).toMatchObject([{ isError: false }]);
    await ask(host.conversation('other'), 'Hello');
    await eventually(() => host.load()).toEqual({ running: 1, idle: 0, queued: 0 });
  });

  test('a subagent can be continued after sleep, and /clear holds', async () => {
    const start = {
      tool: 'Agent',
      input: { description: 'Help', prompt: 'Note 4711', run_in_background: false },
    };
    const { open, requests } = await setUp(storage, {
      main: ({ prompt, turn }) => {
        if (prompt === 'Start' && turn === 0) return start;
        if (prompt !== 'Go on' || turn !== 2) return 'Done';
        const to = requests.find(({ agentId }) => agentId)!.agentId;
        return { tool: 'SendMessage', input: { to, summary: 'Ask', message: 'Which number?' } };
      },
      subagent: () => 'Noted',
    });
    const { host, chat } = await open(
      { idleMs: 0 },
      { tools: ['Agent', 'SendMessage'], verbatimPrompts: false },
    );
    for (const prompt of ['Start', 'Go on', '/clear', 'Anew', 'Last']) {
      expect((await ask(chat, prompt)).status).toBe('success');
      await untilAsleep(host);
    }
    expect(requests.findLast(({ agentId }) => agentId)!.text).toMatch(/4711.*Which number/s);
    expect(requests.at(-1)!.text).toContain('Anew');
    expect(requests.at(-1)!.text).not.toContain('4711');
  });

  test('each conversation can have isolatedOptions() of its own', async () => {
    const { open, env, lines, cwd } = await setUp(storage, [bash('echo "$HOME" >> approved'), 'Done']);
    const { chat } = await open({ options: (id) => isolatedOptions({ dir: join(cwd, id), env }) });
    const id = await chat.send('Go');
    await chat.answer((await pendingCall(chat)).id, allow);
    await endOf(chat, id);
    expect(lines('chat/work/approved')).toEqual([join(cwd, 'chat/home')]);
  });

  test('a turn is in the trace of its send(): at a start, from the queue, and after an approval', async () => {
    const active = new AsyncLocalStorage<string>();
    context.setGlobalContextManager({ active: () => active.getStore(), disable() {} } as any);
    const inject = (id: unknown, carrier: any) =>
      id && (carrier.traceparent = `00-${id}-${'f'.repeat(16)}-01`);
    propagation.setGlobalPropagator({ inject, extract: (from) => from, fields: () => [] });
    onTestFinished(() => [context, propagation].forEach((api) => api.disable()));
    const script = ['traces', 'traces', 'traces', 'approved'].flatMap((file) => [
      bash(`echo "$TRACEPARENT" >> ${file}`),
      'Done',
    ]);
    const { open, lines } = await setUp(storage, script);
    const { chat } = await open();
    const traces = ['a'.repeat(32), 'b'.repeat(32), '', 'd'.repeat(32)];
    const ids = await Promise.all(traces.map((trace) => active.run(trace, () => chat.send('Go'))));
    await chat.answer((await pendingCall(chat)).id, allow);
    await endOf(chat, ids[3]!);
    expect([...lines('traces'), ...lines()].map((line) => line.slice(3, 35))).toEqual(traces);
  });

  test("callbacks don't run in the async context of another's request", async () => {
    const request = new AsyncLocalStorage();
    const seen: unknown[] = [];
    const { chat } = await (
      await setUp(storage, ['Done'])
    ).open({}, () => (seen.push(request.getStore()), {}));
    await request.run('a tenant', () => ask(chat, 'Go'));
    expect(seen).toEqual([undefined]);
  });
}
