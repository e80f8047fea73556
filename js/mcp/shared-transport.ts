// An MCP server takes one transport at a time. This one lets any number of queries share it.
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { Transport, TransportSendOptions } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage, JSONRPCRequest, RequestId } from '@modelcontextprotocol/sdk/types.js';
import { type Deferred, deferred, optional } from '../common/deferred.js';

/** One query's connection. It is given what the server says unasked. */
export type Peer = (message: JSONRPCMessage) => void;

interface OpenRequest {
  peer: Peer;
  /** The caller's own id. Each query counts from zero, so the server sees ours. */
  id: RequestId;
  response: Deferred<JSONRPCMessage | undefined>;
}

const transports = new WeakMap<McpServer, SharedTransport>();

export class SharedTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;

  readonly #server: McpServer;
  readonly #connected: Promise<void>;
  readonly #peers = new Set<Peer>();
  readonly #requests = new Map<RequestId, OpenRequest>();
  #lastId = 0;

  static join(server: McpServer, peer: Peer): SharedTransport {
    const transport = transports.get(server) ?? new SharedTransport(server);
    transport.#peers.add(peer);
    return transport;
  }

  private constructor(server: McpServer) {
    this.#server = server;
    transports.set(server, this);
    this.#connected = optional((async () => server.connect(this))());
  }

  /** Fails the peer's requests. The server is disconnected when its last peer leaves. */
  leave(peer: Peer): void {
    for (const [id, request] of this.#requests) {
      if (request.peer !== peer) continue;
      // A CLI that goes on would otherwise wait for ever.
      request.response.reject(new Error('The MCP server was removed'));
      this.#cancel(id, 'The query no longer uses this server');
    }
    if (this.#peers.delete(peer) && this.#peers.size === 0) this.#disconnect();
  }

  /** Resolves to the response, or to `undefined` if the request is cancelled. */
  async request(
    peer: Peer,
    request: JSONRPCRequest,
    signal?: AbortSignal,
  ): Promise<JSONRPCMessage | undefined> {
    await this.#reach(peer);
    if (signal?.aborted) return undefined;
    const id = ++this.#lastId;
    const response = deferred<JSONRPCMessage | undefined>();
    this.#requests.set(id, { peer, id: request.id, response });
    signal?.addEventListener('abort', () => this.#cancel(id, 'Claude Code cancelled the request'));
    this.onmessage?.({ ...request, id });
    return response.promise;
  }

  /** Passes on a notification, or the response to one of the server's own requests. */
  async tell(peer: Peer, message: JSONRPCMessage): Promise<void> {
    await this.#reach(peer);
    if (!('method' in message) || message.method !== 'notifications/cancelled')
      return this.onmessage?.(message);
    for (const [id, request] of this.#requests) {
      if (request.peer === peer && request.id === message.params?.requestId)
        this.#cancel(id, message.params.reason);
    }
  }

  async start(): Promise<void> {}

  async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    if (!('method' in message)) {
      const request = this.#take(message.id);
      return request?.response.resolve({ ...message, id: request.id });
    }
    if (options?.relatedRequestId !== undefined)
      return this.#requests.get(options.relatedRequestId)?.peer(message);
    // News such as a changed tool list is for everyone. A request must get just one response.
    for (const peer of 'id' in message ? [...this.#peers].slice(-1) : this.#peers) peer(message);
  }

  async close(): Promise<void> {
    this.#disconnect();
  }

  async #reach(peer: Peer): Promise<void> {
    await this.#connected;
    if (!this.#peers.has(peer)) throw new Error('The MCP server has been closed');
  }

  #take(id: RequestId | undefined): OpenRequest | undefined {
    const request = this.#requests.get(id!);
    this.#requests.delete(id!);
    return request;
  }

  #cancel(requestId: RequestId, reason: unknown): void {
    const request = this.#take(requestId);
    if (!request) return;
    request.response.resolve(undefined);
    this.onmessage?.({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId, reason } });
  }

  #disconnect(): void {
    if (transports.get(this.#server) !== this) return;
    transports.delete(this.#server);
    this.#peers.clear();
    for (const id of this.#requests.keys())
      this.#take(id)?.response.reject(new Error('The MCP server was closed'));
    // This runs the app's own `onclose`, whose failure must not leave a query half stopped.
    optional((async () => this.onclose?.())());
  }
}
