// Each way in which a query can fail has its own error class.
import {
  AbortError,
  CLINotFoundError,
  type Options,
  ProcessError,
  query,
  ResultError,
} from 'claude-agent-native';

async function attempt(prompt: string, options: Options): Promise<string> {
  try {
    let answer = '';
    for await (const message of query({ prompt, options })) {
      if (message.type === 'result' && message.subtype === 'success') answer = message.result;
    }
    return answer;
  } catch (error) {
    if (error instanceof AbortError) return `Aborted: ${error.cause}`;
    if (error instanceof CLINotFoundError) return `No CLI: ${error.message}`;
    // A ResultError is also a ProcessError, so it goes first.
    if (error instanceof ResultError) {
      return error.terminalReason === 'api_error'
        ? `The API answered ${error.apiErrorStatus}`
        : `Stopped early: ${error.subtype}`;
    }
    if (error instanceof ProcessError)
      return `The CLI failed (${error.exitCode ?? error.signal}): ${error.stderr}`;
    throw error;
  }
}

console.log(await attempt('Say hello', {}));
console.log(await attempt('Read src/cart.js and explain it', { maxTurns: 1 }));
console.log(await attempt('Say hello', { pathToClaudeCodeExecutable: './no-such-claude' }));

const abortController = new AbortController();
const essay = attempt('Write a long essay on shopping carts', { abortController });
abortController.abort('the user left');
console.log(await essay);
