// The in-process MCP servers of one query.
import type { JSONRPCMessage, JSONRPCRequest } from '@modelcontextprotocol/sdk/types.js';
import type { McpSdkServerConfigWithInstance, McpServerConfig } from '../../index.js';
import { native } from '../native/addon.js';
import type { Payload } from '../types/control.js';
import { messageOf, warn } from '../common/warn.js';
import { type Peer, SharedTransport } from './shared-transport.js';

type Configs = Record<string, McpServerConfig>;
type Result = Record<string, unknown>;

interface Server {
  instance: McpSdkServerConfigWithInstance['instance'];
  /** What the CLI is told beside the name. */
  terms: Pick<McpSdkServerConfigWithInstance, 'timeout' | 'tools'>;
  peer: Peer;
  transport: SharedTransport;
}

/** The launch waits no longer for a server's manifest. Without one, the CLI asks the server itself. */
const MANIFEST_WAIT_MS = 250;
const GREETING = {
  protocolVersion: '2025-11-25',
  capabilities: {},
  clientInfo: { name: 'claude-code', version: native.version() },
};
/** The CLI expects this where JSON-RPC has no response. */
const ACKNOWLEDGEMENT: JSONRPCMessage = { jsonrpc: '2.0', result: {}, id: 0 };

function isInProcess(config: McpServerConfig | undefined): config is McpSdkServerConfigWithInstance {
  return config?.type === 'sdk' && Boolean(config.instance);
}

/** The timeout is settled when a name is first used. A permission policy stays until another is given. */
function termsOf({ timeout, tools }: Server['terms'], earlier: Server['terms'] | undefined): Server['terms'] {
  if (earlier) return { timeout: earlier.timeout, tools: tools ?? earlier.tools };
  return { timeout: Number.isInteger(timeout) && timeout! > 0 ? timeout : undefined, tools };
}

export class InProcessServers {
  readonly #initial: Configs;
  readonly #tellCli: (request: Payload) => void;
  #servers = new Map<string, Server>();
  /** Those too that a change under way may yet bring back. */
  readonly #joined = new Set<Server>();
  #changing: Promise<unknown> | undefined;
  #isClosed = false;

  constructor(configs: Configs | undefined, tellCli: (request: Payload) => void) {
    this.#initial = configs ?? {};
    this.#tellCli = tellCli;
  }

  get names(): string[] {
    return [...this.#servers.keys()];
  }

  /** Connects the servers of the options, and gives the fields of the first `initialize`. */
  connect(): object | Promise<object> {
    this.#use(this.#initial);
    if (this.#servers.size === 0) return {};
    const fields = this.describe();
    return this.#manifests().then((manifests) =>
      manifests.length > 0 ? { ...fields, sdkMcpServerManifests: Object.fromEntries(manifests) } : fields,
    );
  }

  /** The fields of a later `initialize`. */
  describe(): object {
    if (this.#servers.size === 0) return {};
    const configs = [...this.#servers]
      .map(([name, { terms }]) => [name, terms] as const)
      .filter(([, { timeout, tools }]) => timeout !== undefined || tools !== undefined);
    return {
      sdkMcpServers: this.names,
      sdkMcpServerConfigs: configs.length > 0 ? Object.fromEntries(configs) : undefined,
    };
  }

  /** Switches to the in-process servers among `configs`, and back again if `tellCli` rejects. */
  change<Result>(configs: Configs, tellCli: (configs: object) => Promise<Result>): Promise<Result> {
    const attempt = async (): Promise<Result> => {
      const earlier = this.#servers;
      try {
        this.#use(configs);
        const described = Object.entries(configs).map(([name, config]) => [
          name,
          isInProcess(config) ? { type: 'sdk', name, ...this.#servers.get(name)?.terms } : config,
        ]);
        this.#announceSwaps(earlier);
        return await tellCli(Object.fromEntries(described));
      } catch (error) {
        const refused = this.#servers;
        if (!this.#isClosed) this.#servers = earlier;
        this.#announceSwaps(refused);
        throw error;
      } finally {
        this.#leaveUnused();
      }
    };
    const change = this.#changing ? this.#changing.then(attempt, attempt) : attempt();
    this.#changing = change;
    return change.finally(() => {
      if (this.#changing === change) this.#changing = undefined;
    });
  }

  /** Gives a server a message from the CLI. Resolves to `undefined` if it is a request and gets cancelled. */
  async deliver(name: string, received: unknown, signal: AbortSignal): Promise<JSONRPCMessage | undefined> {
    const server = this.#servers.get(name);
    if (!server) throw new Error(`SDK MCP server not found: ${name}`);
    const message = received as JSONRPCMessage;
    if ('method' in message && 'id' in message) return server.transport.request(server.peer, message, signal);
    await server.transport.tell(server.peer, message);
    return ACKNOWLEDGEMENT;
  }

  close(): void {
    this.#isClosed = true;
    this.#servers.clear();
    this.#leaveUnused();
  }

  #use(configs: Configs): void {
    const earlier = this.#servers;
    this.#servers = new Map();
    for (const [name, config] of Object.entries(configs)) {
      if (!isInProcess(config) || this.#isClosed) continue;
      const { instance } = config;
      const old = earlier.get(name);
      const peer: Peer =
        old?.instance === instance
          ? old.peer
          : (message) => this.#tellCli({ subtype: 'mcp_message', server_name: name, message });
      const transport = SharedTransport.join(instance, peer);
      const server = { instance, terms: termsOf(config, old?.terms), peer, transport };
      this.#servers.set(name, server);
      this.#joined.add(server);
    }
  }

  /** The CLI knows a server by its name alone, so it would keep the tools of the one that had the name before. */
  #announceSwaps(before: Map<string, Server>): void {
    for (const [name, { peer }] of this.#servers) {
      if (before.has(name) && before.get(name)?.peer !== peer)
        peer({ jsonrpc: '2.0', method: 'notifications/tools/list_changed' });
    }
  }

  #leaveUnused(): void {
    const used = [...this.#servers.values()];
    for (const server of this.#joined) {
      if (used.includes(server)) continue;
      this.#joined.delete(server);
      if (!used.some(({ peer }) => peer === server.peer)) server.transport.leave(server.peer);
    }
  }

  async #manifests(): Promise<[string, object][]> {
    let timer: NodeJS.Timeout | undefined;
    const tooLate = new Promise<void>((resolve) => (timer = setTimeout(resolve, MANIFEST_WAIT_MS)));
    const manifests = [...this.#servers].map(async ([name, server]): Promise<[string, object][]> => {
      const asked = manifestOf(server).catch((error: unknown) => {
        if (this.#servers.get(name)?.peer !== server.peer) return;
        warn(
          'CLAUDE_SDK_MCP_SERVER_FAILED',
          `The in-process MCP server "${name}" failed: ${messageOf(error)}`,
        );
      });
      const manifest = await Promise.race([asked, tooLate]);
      return manifest ? [[name, manifest]] : [];
    });
    return (await Promise.all(manifests).finally(() => clearTimeout(timer))).flat();
  }
}

/** The server's answers to the CLI's first questions, which spare the launch their round trips. */
async function manifestOf({ transport, peer }: Server): Promise<object | undefined> {
  const ask = async (method: string, params: JSONRPCRequest['params']): Promise<Result> => {
    const response = await transport.request(peer, { jsonrpc: '2.0', id: 0, method, params });
    if (response && 'result' in response) return response.result;
    throw new Error(response && 'error' in response ? response.error.message : `${method} was cancelled`);
  };
  const initializeResult = await ask('initialize', GREETING);
  await transport.tell(peer, { jsonrpc: '2.0', method: 'notifications/initialized' });
  if (!(initializeResult.capabilities as Result | undefined)?.tools) return { initializeResult };
  const toolsListResult = await ask('tools/list', {});
  // A manifest holds one page.
  return toolsListResult.nextCursor === undefined ? { initializeResult, toolsListResult } : undefined;
}
