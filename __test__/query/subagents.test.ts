import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { collect, ofSubtype, ofType, readTurn, runAgent, startAgent } from '../support/agent.js';
import { deferred } from '../support/prompts.js';
import { delegate, read, write } from '../support/replies.js';

test('a subagent has its own prompt, tools, model and context, and reports back', async () => {
  const { requests, messages } = await runAgent({
    prompt: 'For the main agent only',
    files: { 'code.txt': 'Private detail' },
    script: {
      main: [{ ...delegate('reviewer'), id: 'toolu_review' }, 'Done'],
      subagent: [read('code.txt'), 'Looks fine'],
    },
    options: {
      agents: {
        reviewer: { description: 'Reviews code', prompt: 'You are picky.', tools: ['Read'], model: 'haiku' },
      },
    },
  });
  const [start, subagent, subagentAgain, end] = requests;

  expect(JSON.stringify(start!.body)).toContain('Reviews code');
  expect(subagent).toMatchObject({
    kind: 'subagent',
    system: expect.stringContaining('You are picky.'),
    tools: ['Read'],
    model: expect.stringContaining('haiku'),
    text: expect.not.stringContaining('For the main agent only'),
  });
  expect(subagentAgain!.text).toContain('Private detail');
  expect(end!.toolResults[0]!.text).toContain('Looks fine');
  expect(end!.text).not.toContain('Private detail');
  expect(ofType(messages, 'assistant').map((message) => message.parent_tool_use_id)).toEqual([
    null,
    'toolu_review',
    null,
  ]);
});

test.for([
  [undefined, []],
  [true, [{ type: 'text', text: 'Looks fine' }]],
] as const)(
  "with forwardSubagentText %s, a subagent's text comes as %j",
  async ([forwardSubagentText, text]) => {
    const { messages } = await runAgent({
      script: { main: [delegate('general-purpose'), 'Done'], subagent: ['Looks fine'] },
      options: { forwardSubagentText },
    });
    const own = ofType(messages, 'assistant').filter((message) => message.parent_tool_use_id);
    expect(own.flatMap(({ message }) => message.content)).toMatchObject(text);
  },
);

test('a background subagent outlasts the first result, can still ask for permission, and brings a second', async () => {
  const firstResult = deferred();
  const askedBy: unknown[] = [];
  const { query, requests, cwd } = await startAgent({
    script: {
      main: [delegate('general-purpose', { run_in_background: true }), 'Started', 'It finished'],
      subagent: [() => firstResult.promise.then(() => write('late', '')), 'Made the file'],
    },
    options: {
      canUseTool: async (_tool, _input, { agentID }) => (askedBy.push(agentID), { behavior: 'allow' }),
    },
  });
  expect((await readTurn(query)).at(-1)).toMatchObject({ result: 'Started' });
  firstResult.resolve();
  const rest = await collect(query);

  expect(ofSubtype(rest, 'task_notification')).toMatchObject([{ status: 'completed' }]);
  expect(ofType(rest, 'result')).toMatchObject([
    { result: 'It finished', origin: { kind: 'task-notification' } },
  ]);
  expect(askedBy).toEqual([requests.find(({ kind }) => kind === 'subagent')!.agentId]);
  expect(readdirSync(cwd)).toEqual(['late']);
  expect(requests.at(-1)!.text).toContain('Made the file');
});
