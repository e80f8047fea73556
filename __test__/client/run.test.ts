import { type Options, ResultError, run } from 'claude-agent-native';
import type { MockScript } from 'claude-agent-native/testing';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { z as zod3 } from 'zod/v3';
import { startModel } from '../support/agent.js';
import { fakeCli } from '../support/fake-cli.js';
import { tempProject } from '../support/project.js';

const give = (input: Record<string, unknown>) => ({ tool: 'StructuredOutput', input });

async function runOn(script: MockScript, schema?: z.ZodType, options?: Options) {
  const { env, requests } = await startModel(script);
  return {
    ...(await run({ prompt: 'Go', options: { env, cwd: tempProject(), ...options }, schema })),
    requests,
  };
}

test('gives the text and the result', async () => {
  expect(await runOn(['Hello'])).toMatchObject({
    text: 'Hello',
    output: undefined,
    result: { num_turns: 1 },
  });
});

test('parses the output with its defaults and transforms, and shows the model its descriptions', async () => {
  const schema = z.object({
    email: z.email().describe('Where to write'),
    when: z.iso.date().transform((text) => new Date(text)),
    pair: z.tuple([z.string(), z.number()]),
    count: z.number().default(1),
  });
  const { output, requests } = await runOn(
    [give({ email: 'a@example.com', when: '2020-01-02', pair: ['x', 2] })],
    schema,
  );
  expect(output).toEqual({ email: 'a@example.com', when: new Date('2020-01-02'), pair: ['x', 2], count: 1 });
  expect(JSON.stringify(requests[0]!.body.tools)).toContain('Where to write');
});

const nested: z.ZodType = z.lazy(() => z.array(z.union([z.number(), nested])));
test.for([
  ['an array', z.array(z.string()), ['a']],
  ['false', z.boolean(), false],
  ['null', z.object({ a: z.number() }).nullable(), null],
  ['a union of objects', z.union([z.object({ a: z.number() }), z.object({ b: z.string() })]), { b: 'x' }],
  ['a recursive array', nested, [1, [2, [3]]]],
] as const)('wraps a root that is %s', async ([, schema, value]) => {
  expect((await runOn([give({ value })], schema)).output).toEqual(value);
});

test('throws when the CLI reports success with no output', async () => {
  const failed = runOn(() => 'I would rather not', z.object({ a: z.number() }));
  await expect(failed).rejects.toBeInstanceOf(ResultError);
  await expect(failed).rejects.toMatchObject({ errorClass: 'missing_output', result: 'I would rather not' });
});

test('throws when the output breaks a rule that JSON Schema cannot state', async () => {
  const even = z.object({ a: z.number().refine(async (a) => a % 2 === 0, 'Must be even') });
  await expect(runOn([give({ a: 1 })], even)).rejects.toMatchObject({
    errorClass: 'invalid_output',
    cause: { issues: [{ path: ['a'], message: 'Must be even' }] },
  });
});

test('throws on an error result, whatever the exit code', async () => {
  await expect(runOn([{ error: { status: 401 } }])).rejects.toMatchObject({
    name: 'ResultError',
    apiErrorStatus: 401,
  });
  const options = fakeCli(
    async (cli) => void (await cli.begin(), await cli.result({ is_error: true, result: 'No' })),
  );
  await expect(run({ prompt: 'Go', options })).rejects.toMatchObject({
    errorClass: 'error_result',
    result: 'No',
  });
});

test("keeps the output when a background task's turn follows it", async () => {
  const options = fakeCli(async (cli) => {
    await cli.begin();
    await cli.result({ structured_output: { a: 1 } });
    await cli.result({ result: 'The task is done' });
  });
  const answer = await run({ prompt: 'Go', options, schema: z.object({ a: z.number() }) });
  expect(answer).toMatchObject({ text: 'The task is done', output: { a: 1 } });
});

test.for([
  ['zod 4', zod3.object({}), {}],
  ['zod 4', { type: 'object' }, {}],
  ['no form in JSON Schema', z.date(), {}],
  ['not both', z.object({}), { outputFormat: { type: 'json_schema', schema: {} } }],
] as const)('refuses a schema it cannot use: %s', async ([message, schema, options]) => {
  const failed = run({ prompt: 'Go', options: { ...fakeCli(() => 1), ...options }, schema: schema as any });
  await expect(failed).rejects.toMatchObject({
    name: 'TypeError',
    message: expect.stringContaining(message),
  });
});
