import type { Options, SDKControlInterruptResponse, SDKMessage, SDKUserMessage } from '../../index.js';
import { CLIConnectionError } from '../common/errors.js';
import { checkNoOptions } from '../launch/checks.js';
import { Controls } from '../query/controls.js';
import { Run } from '../query/run.js';
import { Conversation } from './conversation.js';

/**
 * A conversation of many turns with one CLI process.
 *
 * @example
 * await using client = new ClaudeSDKClient(options);
 * await client.connect();
 * await client.query('What is in this folder?');
 * for await (const message of client.receiveResponse()) console.log(message);
 */
export class ClaudeSDKClient extends Controls implements AsyncDisposable {
  readonly #options: Options;
  #conversation: Conversation | undefined;
  #disconnected: Promise<unknown> | undefined;

  constructor(options: Options = {}) {
    super();
    if ('options' in Object(options)) {
      throw new TypeError('ClaudeSDKClient takes the options themselves, not { options }');
    }
    this.#options = options;
  }

  /** @internal */
  protected get run(): Run {
    return this.#connected().run;
  }

  /** Starts a new conversation, and ends the one before it. Resolves once the CLI is ready. */
  async connect(): Promise<void> {
    checkNoOptions('connect()', arguments[0], 'to the constructor');
    const previous = this.disconnect();
    const conversation = new Conversation(new Run(this.#options, { mode: 'query' }));
    this.#conversation = conversation;
    try {
      await Promise.all([conversation.start(), previous]);
    } catch (error) {
      if (this.#conversation === conversation) await this.disconnect();
      throw error;
    }
  }

  /**
   * Sends a prompt, or queues it behind a turn that is still going on. Each message is a turn of its own.
   * Resolves to the uuid of the (last) message, which `receiveResponse` and `rewindFiles` take.
   */
  async query(prompt: string | SDKUserMessage | AsyncIterable<SDKUserMessage>): Promise<string> {
    checkNoOptions('query()', arguments[1], 'to the constructor');
    const conversation = this.#connected();
    if (typeof prompt === 'string') {
      return ask(conversation, {
        type: 'user',
        message: { role: 'user', content: prompt },
        parent_tool_use_id: null,
      });
    }
    if (!isStream(prompt)) return ask(conversation, prompt);
    let id: string | undefined;
    for await (const message of prompt) id = ask(conversation, message);
    if (id === undefined) throw new TypeError('query() was given a stream with no message');
    return id;
  }

  /**
   * The messages of one turn, ending with its result: the turn of `promptId`, or else the oldest that is unread.
   * You may leave the loop early. A turn that you left or interrupted is passed over after the next `query()`.
   */
  receiveResponse(promptId?: string): AsyncGenerator<SDKMessage, void> {
    return this.#messages((conversation) => conversation.response(promptId));
  }

  /** Every message that `receiveResponse` does not take, those of background work too, until the conversation ends. */
  receiveMessages(): AsyncGenerator<SDKMessage, void> {
    return this.#messages((conversation) => conversation.messages());
  }

  /** Ends the current turn, whose result then has the subtype `error_during_execution`. Queued prompts still run. */
  override interrupt(): Promise<SDKControlInterruptResponse | undefined> {
    this.#conversation?.interrupted();
    return super.interrupt();
  }

  /** Stops the agent, and resolves once its process is gone. Open loops end with no error. */
  async disconnect(): Promise<void> {
    const conversation = this.#conversation;
    this.#conversation = undefined;
    if (conversation)
      this.#disconnected = Promise.all([this.#disconnected, conversation.close()]).then(() => {});
    await this.#disconnected;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.disconnect();
  }

  #connected(): Conversation {
    if (!this.#conversation) throw new CLIConnectionError('Not connected. Call connect() first.');
    return this.#conversation;
  }

  /** As in any async generator, an error comes at the first read. */
  #messages(
    open: (conversation: Conversation) => AsyncGenerator<SDKMessage, void>,
  ): AsyncGenerator<SDKMessage, void> {
    try {
      return open(this.#connected());
    } catch (error) {
      return (async function* (): AsyncGenerator<SDKMessage, void> {
        yield Promise.reject(error);
      })();
    }
  }
}

function isStream(prompt: unknown): prompt is AsyncIterable<SDKUserMessage> {
  return Symbol.asyncIterator in Object(prompt);
}

function ask(conversation: Conversation, message: SDKUserMessage): string {
  if (message?.type !== 'user') {
    throw new TypeError(
      "query() takes a string, a message of the type 'user', or an async iterable of those messages",
    );
  }
  if (!conversation.run.isLive) {
    throw new CLIConnectionError('The conversation has ended. Call connect() to start another.');
  }
  const uuid = message.uuid ?? crypto.randomUUID();
  conversation.ask({ ...message, uuid });
  return uuid;
}
