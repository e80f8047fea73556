// `run()`: a query for callers who want only its answer.
import type * as Zod from 'zod/v4';
import type { Options, SDKResultMessage, SDKResultSuccess, SDKUserMessage } from '../../index.js';
import { type Cost, costOf } from '../common/cost.js';
import { ClaudeSDKError, ResultError } from '../common/errors.js';
import { plainCopy } from '../common/plain-copy.js';
import { checkParams } from '../launch/checks.js';
import { type Query, query } from '../query/index.js';
import { messageOf } from '../common/warn.js';

export interface RunResult<Output = unknown> extends Cost {
  /** The agent's last answer. */
  text: string;
  /** The structured output, parsed by `schema`. `undefined` if none was asked for. */
  output: Output;
  /** The last result message. Its `total_cost_usd` is a running total, which includes the runs that this one resumed. */
  result: SDKResultSuccess;
}

/** The last result, and what the run has cost up to it. */
interface Ending extends Cost {
  result: SDKResultMessage;
}

interface Format {
  jsonSchema: Record<string, unknown>;
  parse(output: unknown): Promise<unknown>;
}

/** Runs an agent to its end. Rejects unless it succeeds and, if there is a `schema`, gives output that fits it. */
export async function run<Output = unknown>(params: {
  prompt: string | AsyncIterable<SDKUserMessage>;
  options?: Options;
  /** A zod 4 schema, of any type that JSON can hold. */
  schema?: Zod.ZodType<Output>;
}): Promise<RunResult<Output>> {
  checkParams('run()', params, ['prompt', 'options', 'schema'], arguments[1]);
  const { prompt, options, schema } = params;
  return answerOf(schema, options?.outputFormat, (outputFormat) =>
    query({ prompt, options: schema ? { ...plainCopy(options ?? {}), outputFormat } : options }),
  );
}

/** @internal Reads a query to its end. `start` gets the output format: that of `schema`, or else the `given` one. */
export async function answerOf<Output>(
  schema: Zod.ZodType<Output> | undefined,
  given: Options['outputFormat'],
  start: (outputFormat: Options['outputFormat']) => Query,
): Promise<RunResult<Output>> {
  if (schema !== undefined && given)
    throw new TypeError('run() takes a schema or options.outputFormat, not both');
  const format = schema === undefined ? undefined : formatOf(schema);
  const outputFormat: Options['outputFormat'] = format
    ? { type: 'json_schema', schema: format.jsonSchema }
    : given;

  let last: Ending | undefined;
  let output: unknown;
  for await (const message of start(outputFormat)) {
    if (message.type !== 'result') continue;
    last = { result: message, ...costOf(message, last) };
    // A background task can add a turn after the one that gave the output.
    if ('structured_output' in message) output = message.structured_output ?? output;
  }

  if (!last)
    throw Object.assign(new ClaudeSDKError('The agent ended with no result'), { errorClass: 'no_result' });
  const result = successOf(last);
  const call = result.deferred_tool_use;
  if (call) {
    const message = `The agent has not finished: its call of ${call.name} is deferred. Resume the session to decide it`;
    throw Object.assign(failure('tool_deferred', message, last), { deferredToolUse: call });
  }
  if (outputFormat && output === undefined) {
    throw failure('missing_output', `The agent gave no structured output. It said: ${result.result}`, last);
  }
  try {
    return {
      ...last,
      text: result.result,
      output: (format ? await format.parse(output) : output) as Output,
      result,
    };
  } catch (cause) {
    throw failure('invalid_output', `The agent's output does not fit the schema: ${messageOf(cause)}`, last, {
      cause,
    });
  }
}

function formatOf(schema: Zod.ZodType): Format {
  if (!('_zod' in Object(schema))) {
    throw new TypeError('schema must be a zod 4 schema. For JSON Schema, use options.outputFormat');
  }
  const zod: typeof Zod = require('zod/v4');
  const convert = (root: Zod.ZodType): Record<string, unknown> => {
    try {
      // The CLI exits on any other dialect. The model writes what the schema takes in, before any transform.
      return zod.toJSONSchema(root, { target: 'draft-7', io: 'input' });
    } catch (cause) {
      throw new TypeError(`schema has no form in JSON Schema: ${messageOf(cause)}`, { cause });
    }
  };
  const jsonSchema = convert(schema);
  if (jsonSchema.type === 'object') return { jsonSchema, parse: (output) => zod.parseAsync(schema, output) };
  // The output is a tool's input, which must be an object. Wrapped in zod, references to the root stay right.
  return {
    jsonSchema: convert(zod.object({ value: schema })),
    parse: (output) => zod.parseAsync(schema, (output as { value: unknown }).value),
  };
}

/** The CLI exits with an error after a failed result, so the loop has normally thrown by now. */
function successOf(ending: Ending): SDKResultSuccess {
  const { result } = ending;
  if (result.subtype === 'success' && !result.is_error) return result;
  throw failure(
    'error_result',
    `The agent failed: ${'errors' in result ? result.errors.join('; ') : result.result}`,
    ending,
  );
}

function failure(
  errorClass: string,
  message: string,
  { result, ...cost }: Ending,
  options?: ErrorOptions,
): ResultError {
  const { subtype, session_id: sessionId, terminal_reason: terminalReason } = result;
  const text = 'result' in result ? result.result : undefined;
  return Object.assign(new ResultError(message, options), {
    errorClass,
    subtype,
    sessionId,
    terminalReason,
    result: text,
    ...cost,
  });
}
