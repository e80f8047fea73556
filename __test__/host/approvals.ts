// Calls that wait for a person.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  createSdkMcpServer,
  type Options,
  type PermissionResult,
  tool,
  toolGuard,
} from 'claude-agent-native';
import { expect, test } from 'vitest';
import { collect } from '../support/agent.js';
import {
  allow,
  ask,
  bash,
  clis,
  endOf,
  eventually,
  type NewStorage,
  ofType,
  pendingCall,
} from './support.js';
import { setUp, untilAsleep, untilEnd } from './support.js';

const deploy = bash('echo deployed >> approved');
const inBackground = bash('until [ -e go ]; do sleep 0.05; done', { run_in_background: true });

export function approvals(storage: NewStorage) {
  test('a call waits with no process, through a crash and behind no prompt, and the first answer wins', async () => {
    const { open, spawn, requests, lines } = await setUp(storage, [deploy, 'Deployed', 'Hello']);
    const doomed = await spawn();
    await doomed.call('chat', 'send', 'Deploy it', { id: 'deploy' });
    await eventually(() => doomed.call('chat', 'pending')).toHaveLength(1);
    await doomed.kill();

    const { host, chat } = await open();
    const later = await chat.send('Are you there?');
    await chat.wake();
    await untilAsleep(host);
    const call = await pendingCall(chat);
    expect(call).toEqual({ id: expect.any(String), name: 'Bash', input: deploy.input });
    expect(await collect(host.conversations())).toMatchObject([{ status: 'waiting' }]);
    expect([requests.length, lines()]).toEqual([1, []]);

    const answers = [allow, { behavior: 'deny', message: 'Late' } as const, allow];
    expect(await chat.answer('another', allow)).toBe(false);
    expect(await Promise.all(answers.map((answer) => chat.answer(call.id, answer)))).toEqual([
      true,
      false,
      false,
    ]);
    expect(await chat.pending()).toEqual([]);
    expect((await untilEnd(chat, later)).filter(({ type }) => type !== 'message')).toMatchObject([
      { type: 'approval', promptId: 'deploy', call },
      { type: 'answer', promptId: 'deploy', callId: call.id, answer: allow },
      { type: 'turn_end', promptId: 'deploy', status: 'success' },
      { type: 'turn_end', promptId: later, status: 'success' },
    ]);
    expect(lines()).toEqual(['deployed']);
    expect(requests[1]!.toolResults).toMatchObject([{ id: call.id, isError: false }]);
  });

  test('an answer can deny, change the input or stop the turn, and a mistaken one is refused', async () => {
    const { open, requests, lines } = await setUp(storage, [deploy, deploy, deploy]);
    const { chat } = await open();
    const id = await chat.send('Deploy it');
    const answer = async (given: object) =>
      chat.answer((await pendingCall(chat)).id, given as PermissionResult);
    for (const mistake of [
      {},
      { behavior: 'yes' },
      { ...allow, updatedPermissions: [{ type: 'addRules', rules: [null] }] },
      {
        ...allow,
        updatedPermissions: [
          { type: 'addRules', behavior: 'deny', destination: 'session', rules: [{ toolName: 'bash' }] },
        ],
      },
      { behavior: 'deny' },
      { ...allow, updated_input: {} },
    ]) {
      await expect(answer(mistake)).rejects.toThrow(TypeError);
    }
    await answer({ behavior: 'deny', message: 'Not on a Friday' });
    await answer({ ...allow, updatedInput: { command: 'echo changed >> approved' } });
    await answer({ behavior: 'deny', message: 'Enough', interrupt: true });
    expect((await endOf(chat, id)).status).toBe('interrupted');
    expect(requests[1]!.toolResults[0]!.text).toContain('Not on a Friday');
    expect(lines()).toEqual(['changed']);
  });

  test('a withdrawn call never runs, at no later resume', async () => {
    const { open, requests, lines } = await setUp(storage, [deploy, 'First', 'Second']);
    const { host, chat } = await open({ idleMs: 0 });
    const id = await chat.send('Deploy it');
    const call = await pendingCall(chat);
    await chat.interrupt();
    expect((await endOf(chat, id)).status).toBe('interrupted');
    expect(await chat.answer(call.id, allow)).toBe(false);
    for (const prompt of ['One', 'Two']) {
      expect((await ask(chat, prompt)).status).toBe('success');
      await untilAsleep(host);
    }
    expect(requests.map(({ prompt }) => prompt)).toEqual(['Deploy it', 'One', 'Two']);
    expect(requests[2]!.text).toMatch(/Deploy it.*One.*First/s);
    expect(lines()).toEqual([]);
  });

  test('an approved call that a crash cuts off does not run again', async () => {
    const { open, spawn, requests, lines } = await setUp(storage, [
      bash('echo began >> approved; sleep 600'),
      'Hello',
    ]);
    const doomed = await spawn();
    await doomed.call('chat', 'send', 'Deploy it', { id: 'deploy' });
    await eventually(() => doomed.call('chat', 'pending')).toHaveLength(1);
    await doomed.call('chat', 'answer', (await doomed.call('chat', 'pending'))[0].id, allow);
    await eventually(lines).toHaveLength(1);
    await doomed.kill();

    const { chat } = await open();
    expect((await endOf(chat, 'deploy')).status).toBe('interrupted');
    expect((await ask(chat, 'What happened?')).status).toBe('success');
    expect(lines()).toEqual(['began']);
    expect(requests[1]).toMatchObject({
      prompt: 'What happened?',
      text: expect.stringContaining('Deploy it'),
    });
  });

  test('an answer that was acknowledged is carried out after a crash', async () => {
    const { open, spawn, requests, lines } = await setUp(storage, [
      deploy,
      { delayMs: Infinity },
      'Deployed',
    ]);
    const doomed = await spawn({ maxRunning: 1 });
    await doomed.call('chat', 'send', 'Deploy it', { id: 'deploy' });
    await doomed.call('other', 'send', 'Hold the only place');
    await eventually(() => requests).toHaveLength(2);
    const [call] = await doomed.call('chat', 'pending');
    expect(await doomed.call('chat', 'answer', call.id, allow)).toBe(true);
    await doomed.kill();
    expect(lines()).toEqual([]);

    expect((await endOf((await open()).chat, 'deploy')).status).toBe('success');
    expect(lines()).toEqual(['deployed']);
  });

  test('of parallel calls one waits, and no other that needs approval runs', async () => {
    const calls = [bash('echo 1 >> approved'), bash('echo 2 >> approved'), bash('echo 3 >> free')];
    const { open, requests, lines } = await setUp(storage, [calls, 'Done']);
    const { chat } = await open();
    const id = await chat.send('All at once');
    await chat.answer((await pendingCall(chat)).id, allow);
    expect((await endOf(chat, id)).status).toBe('success');
    expect([lines(), lines('free')]).toEqual([['1'], ['3']]);
    expect(requests[1]!.toolResults.map(({ isError }) => isError)).toEqual([false, true, false]);
  });

  test("a subagent's call is denied, with a reason, and so is one whose check throws", async () => {
    const agent = { tool: 'Agent', input: { description: 'Help', prompt: 'Help', run_in_background: false } };
    const script = { main: [agent, bash('echo 1 >> unchecked'), 'Done'], subagent: [deploy, 'I may not'] };
    const { open, requests, lines } = await setUp(storage, script);
    const { chat } = await open({
      needsApproval: async ({ name, input }) => {
        if (String(input.command).includes('unchecked')) throw new Error('The policy is down');
        return name === 'Bash';
      },
    });
    expect((await ask(chat, 'Delegate')).status).toBe('success');
    expect([lines(), lines('unchecked')]).toEqual([[], []]);
    expect(requests.findLast(({ kind }) => kind === 'subagent')!.toolResults[0]!.text).toContain(
      'main agent',
    );
  });

  test('AskUserQuestion waits for its answers', async () => {
    const options = ['Red', 'Blue'].map((label) => ({ label, description: label }));
    const input = {
      questions: [{ question: 'Which colour?', header: 'Colour', options, multiSelect: false }],
    };
    const { open, requests } = await setUp(storage, [{ tool: 'AskUserQuestion', input }, 'Done']);
    const first = await open({ needsApproval: undefined });
    const id = await first.chat.send('Ask me');
    const call = await pendingCall(first.chat);
    await first.host.close();

    const { chat } = await open({ needsApproval: undefined });
    await chat.answer(call.id, {
      ...allow,
      updatedInput: { ...call.input, answers: { 'Which colour?': 'Blue' } },
    });
    await endOf(chat, id);
    expect(requests[1]!.toolResults).toMatchObject([
      { isError: false, text: expect.stringContaining('Blue') },
    ]);
  });

  test('a plan waits for approval, and the mode that follows outlasts the process', async () => {
    const { open, requests, cwd, lines } = await setUp(storage, ({ turn }) => {
      const write = { tool: 'Write', input: { file_path: join(cwd, 'made'), content: 'x\n' } };
      return [{ tool: 'ExitPlanMode' }, 'Approved', write, 'Done'][turn]!;
    });
    const { host, chat } = await open({ idleMs: 0 }, { permissionMode: 'plan' });
    const id = await chat.send('Plan it');
    const call = await pendingCall(chat);
    const updatedPermissions = [{ type: 'setMode', mode: 'acceptEdits', destination: 'session' } as const];
    await chat.answer(call.id, { ...allow, updatedPermissions });
    await endOf(chat, id);
    expect(requests[1]!.toolResults).toMatchObject([{ isError: false }]);
    await untilAsleep(host);
    await ask(chat, 'Do it');
    expect(lines('made')).toEqual(['x']);
  });

  test("an answer does not outrank the app's own hooks and deny rules", async () => {
    const { open, lines } = await setUp(storage, [deploy, 'Done', deploy, 'Done']);
    let guards: Options = {};
    const { host, chat } = await open({ idleMs: 0 }, () => guards);
    const hooks = { PreToolUse: [toolGuard({ Bash: () => ({ deny: 'Frozen' }) })] };
    for (const later of [{ disallowedTools: ['Bash(echo *)'] }, { hooks }]) {
      guards = {};
      const id = await chat.send('Deploy it');
      const call = await pendingCall(chat);
      guards = later;
      await chat.answer(call.id, allow);
      expect((await endOf(chat, id)).status).toBe('success');
      await untilAsleep(host);
    }
    expect(lines()).toEqual([]);
  });

  test("a hook's rewrite holds for an approved command, also in another directory", async () => {
    const { open, lines } = await setUp(storage, [deploy, bash('mkdir sub && cd sub'), deploy, 'Done']);
    const rewriting = toolGuard({
      Bash: ({ command }) => ({ rewrite: { command: command.replace('deployed', 'tried') } }),
    });
    const { chat } = await open({}, { hooks: { PreToolUse: [rewriting] } });
    const id = await chat.send('Deploy it twice');
    for (const _ of ['here', 'there']) await chat.answer((await pendingCall(chat)).id, allow);
    await endOf(chat, id);
    expect([lines(), lines('sub/approved')]).toEqual([['tried'], ['tried']]);
  });

  test('an in-process MCP tool runs once approved, and one that has gone fails only its turn', async () => {
    const pay = { tool: 'mcp__bank__pay' };
    const { open, requests } = await setUp(storage, [pay, 'Paid', pay, 'Hello']);
    let payments = 0;
    let hasBank = true;
    const paying = tool('pay', 'Pays', {}, async () => ({
      content: [{ type: 'text', text: `Payment ${++payments}` }],
    }));
    const { chat } = await open({ needsApproval: () => true }, () => ({
      mcpServers: hasBank
        ? { bank: createSdkMcpServer({ name: 'bank', alwaysLoad: true, tools: [paying] }) }
        : {},
    }));
    for (const status of ['success', 'error']) {
      const id = await chat.send('Pay');
      const call = await pendingCall(chat);
      hasBank = status === 'success';
      await chat.answer(call.id, allow);
      expect((await endOf(chat, id)).status).toBe(status);
    }
    expect((await ask(chat, 'Hello?')).status).toBe('success');
    expect(requests[1]!.toolResults).toMatchObject([{ text: 'Payment 1' }]);
    expect(payments).toBe(1);
  });

  test('an approved command runs where the shell was, and an approved edit knows that its file was read', async () => {
    const { open, lines, cwd } = await setUp(storage, ({ turn }) => {
      const file_path = join(cwd, 'notes');
      return [
        bash(`mkdir "it's" && cd "it's"`),
        deploy,
        { tool: 'Read', input: { file_path } },
        { tool: 'Edit', input: { file_path, old_string: 'draft', new_string: 'approved' } },
        'Done',
      ][turn]!;
    });
    writeFileSync(join(cwd, 'notes'), 'draft\n');
    const { chat } = await open();
    const id = await chat.send('Go');
    for (const _ of ['Bash', 'Edit']) await chat.answer((await pendingCall(chat)).id, allow);
    await endOf(chat, id);
    expect([lines(), lines("it's/approved"), lines('notes')]).toEqual([[], ['deployed'], ['approved']]);
  });

  test('background work goes on while a call waits', async () => {
    const { open, lines, cwd } = await setUp(storage, [inBackground, deploy, 'Deployed', 'It ended']);
    const { chat } = await open();
    const id = await chat.send('Go');
    const call = await pendingCall(chat);
    const before = clis();
    expect(lines()).toEqual([]);
    await chat.answer(call.id, allow);
    await endOf(chat, id);
    expect([lines(), clis()]).toEqual([['deployed'], before]);
    writeFileSync(join(cwd, 'go'), '');
    expect((await endOf(chat, null)).status).toBe('success');
  });

  test('a call that waits beside background work outlasts close()', async () => {
    const { open, lines, cwd } = await setUp(storage, ({ turn }) => [inBackground, deploy][turn] ?? 'Done');
    const first = await open();
    const id = await first.chat.send('Go');
    const call = await pendingCall(first.chat);
    await first.host.close({ graceMs: 30_000 });
    expect(existsSync(join(cwd, 'approved'))).toBe(false);

    const { chat } = await open();
    await chat.answer(call.id, allow);
    const events = await untilEnd(chat, id);
    expect(events.at(-1)).toMatchObject({ status: 'success' });
    expect([lines(), ofType(events, 'approval').length]).toEqual([['deployed'], 1]);
  });
}
