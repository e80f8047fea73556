// The in-process MCP servers of one query.
import type { JSONRPCMessage, JSONRPCRequest } from '@modelcontextprotocol/sdk/types.js';
import type { McpSdkServerConfigWithInstance, McpServerConfig } from '../../index.js';
import { native } from '../native/addon.js';
import type { Payload } from '../query/events.js';
import { messageOf, warn } from '../common/warn.js';
import { type Line, Switchboard } from './switchboard.js';

type Configs = Record<string, McpServerConfig>;
type Result = Record<string, unknown>;

interface Server {
  instance: McpSdkServerConfigWithInstance['instance'];
  /** What the CLI is told beside the name. */
  terms: Pick<McpSdkServerConfigWithInstance, 'timeout' | 'tools'>;
  line: Line;
  switchboard: Switchboard;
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
  readonly #servers = new Map<string, Server>();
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
    this.replace(this.#initial);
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

  /** Keeps just the in-process servers among `configs`, and gives all of `configs` as the CLI takes them. */
  replace(configs: Configs): Record<string, object> {
    const entries = Object.entries(configs);
    const earlier = new Map(this.#servers);
    this.#servers.clear();
    for (const [name, config] of entries) {
      if (isInProcess(config) && !this.#isClosed) this.#add(name, config, earlier.get(name));
    }
    for (const [name, { line, switchboard }] of earlier) {
      if (this.#servers.get(name)?.line !== line) switchboard.leave(line);
    }
    return Object.fromEntries(
      entries.map(([name, config]) => [
        name,
        isInProcess(config) ? { type: 'sdk', name, ...this.#servers.get(name)?.terms } : config,
      ]),
    );
  }

  /** Gives a server a message from the CLI. Resolves to `undefined` if it is a request and gets cancelled. */
  async deliver(name: string, received: unknown, signal: AbortSignal): Promise<JSONRPCMessage | undefined> {
    const server = this.#servers.get(name);
    if (!server) throw new Error(`SDK MCP server not found: ${name}`);
    const message = received as JSONRPCMessage;
    if ('method' in message && 'id' in message)
      return server.switchboard.request(server.line, message, signal);
    await server.switchboard.tell(server.line, message);
    return ACKNOWLEDGEMENT;
  }

  close(): void {
    this.#isClosed = true;
    this.replace({});
  }

  #add(name: string, config: McpSdkServerConfigWithInstance, earlier: Server | undefined): void {
    const { instance } = config;
    const isKept = earlier?.instance === instance;
    const line: Line = isKept
      ? earlier.line
      : (message) => this.#tellCli({ subtype: 'mcp_message', server_name: name, message });
    const switchboard = Switchboard.join(instance, line);
    this.#servers.set(name, { instance, terms: termsOf(config, earlier?.terms), line, switchboard });
    // The CLI knows a server by its name alone, so it would keep the old one's tools.
    if (earlier && !isKept) line({ jsonrpc: '2.0', method: 'notifications/tools/list_changed' });
  }

  async #manifests(): Promise<[string, object][]> {
    let timer: NodeJS.Timeout | undefined;
    const tooLate = new Promise<void>((resolve) => (timer = setTimeout(resolve, MANIFEST_WAIT_MS)));
    const manifests = [...this.#servers].map(async ([name, server]): Promise<[string, object][]> => {
      const asked = manifestOf(server).catch((error: unknown) => {
        if (this.#servers.get(name)?.line !== server.line) return;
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
async function manifestOf({ switchboard, line }: Server): Promise<object | undefined> {
  const ask = async (method: string, params: JSONRPCRequest['params']): Promise<Result> => {
    const response = await switchboard.request(line, { jsonrpc: '2.0', id: 0, method, params });
    if (response && 'result' in response) return response.result;
    throw new Error(response && 'error' in response ? response.error.message : `${method} was cancelled`);
  };
  const initializeResult = await ask('initialize', GREETING);
  await switchboard.tell(line, { jsonrpc: '2.0', method: 'notifications/initialized' });
  if (!(initializeResult.capabilities as Result | undefined)?.tools) return { initializeResult };
  const toolsListResult = await ask('tools/list', {});
  // A manifest holds one page.
  return toolsListResult.nextCursor === undefined ? { initializeResult, toolsListResult } : undefined;
}
