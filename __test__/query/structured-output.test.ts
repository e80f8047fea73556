import { expect, test } from 'vitest';
import { runAgent, runFailingAgent } from '../support/agent.js';
import { toolResults } from '../support/replies.js';

const schema = {
  type: 'object',
  properties: { title: { type: 'string' }, stars: { type: 'integer' } },
  required: ['title', 'stars'],
};
const options = { outputFormat: { type: 'json_schema' as const, schema } };
const answer = (input: Record<string, unknown>) => ({ tool: 'StructuredOutput', input });

test('the model gets the schema, is corrected, and its value is in the result', async () => {
  const { requests, result } = await runAgent({
    options,
    script: [answer({ title: 'Dune', stars: 'five' }), answer({ title: 'Dune', stars: 5 })],
  });
  expect(requests[0]!.body.tools).toContainEqual(
    expect.objectContaining({ name: 'StructuredOutput', input_schema: expect.objectContaining(schema) }),
  );
  expect(toolResults(requests)).toMatchObject([{ isError: true, text: expect.stringContaining('stars') }]);
  expect(result).toMatchObject({ subtype: 'success', structured_output: { title: 'Dune', stars: 5 } });
});

test('a model that never matches the schema ends in an error', async () => {
  const { error } = await runFailingAgent({ options, script: () => answer({ title: 'Dune' }) });
  expect(error).toMatchObject({ name: 'ResultError', subtype: 'error_max_structured_output_retries' });
});
