// Tools that run in the app's own process. The MCP SDK and zod load on first use, not on import.
import type * as McpServerModule from '@modelcontextprotocol/sdk/server/mcp.js';
import type * as ZodCompat from '@modelcontextprotocol/sdk/server/zod-compat.js';
import type * as JsonSchemaCompat from '@modelcontextprotocol/sdk/server/zod-json-schema-compat.js';
import type { CallToolResult, ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import type { ZodRawShape as Zod3Shape } from 'zod/v3';
import type * as ZodCore from 'zod/v4/core';
import type { ZodRawShape as Zod4Shape } from 'zod/v4';
import type { McpSdkServerConfigWithInstance } from '../../index.js';
import { messageOf, warn } from '../common/warn.js';

/** An object whose values are schemas of zod 3, or of zod 4. */
export type AnyZodRawShape = Zod3Shape | Zod4Shape;

/** The arguments that a shape lets through. */
export type InferShape<T extends AnyZodRawShape> = {
  [K in keyof T]: T[K] extends { _output: infer O } ? O : never;
} & {};

/** What `tool()` returns. */
export type SdkMcpToolDefinition<Schema extends AnyZodRawShape = AnyZodRawShape> = {
  name: string;
  description: string;
  inputSchema: Schema;
  annotations?: ToolAnnotations;
  _meta?: Record<string, unknown>;
  handler: (args: InferShape<Schema>, extra: unknown) => Promise<CallToolResult>;
};

type CreateSdkMcpServerOptions = {
  /** For the MCP handshake. Tools are named after the server's key in `mcpServers`. */
  name: string;
  /** Defaults to `1.0.0`. */
  version?: string;
  /** Advice on the server's use, for the model. */
  instructions?: string;
  tools?: Array<SdkMcpToolDefinition<any>>;
  /** Show the model all these tools from the start, and not through tool search. */
  alwaysLoad?: boolean;
  /** How long one call may take, in milliseconds. The CLI ignores a value under 1000. */
  timeout?: number;
};

const ALWAYS_LOAD = { 'anthropic/alwaysLoad': true };

/** Defines a tool for `createSdkMcpServer`. If the handler throws, the model gets the error as the tool's result. */
export function tool<Schema extends AnyZodRawShape>(
  name: string,
  description: string,
  inputSchema: Schema,
  handler: (args: InferShape<Schema>, extra: unknown) => Promise<CallToolResult>,
  extras?: {
    annotations?: ToolAnnotations;
    /** Words by which tool search finds the tool. */
    searchHint?: string;
    /** Show the model this tool from the start, and not through tool search. */
    alwaysLoad?: boolean;
  },
): SdkMcpToolDefinition<Schema> {
  const meta = {
    ...(extras?.searchHint ? { 'anthropic/searchHint': extras.searchHint } : {}),
    ...(extras?.alwaysLoad ? ALWAYS_LOAD : {}),
  };
  const _meta = Object.keys(meta).length > 0 ? meta : undefined;
  return { name, description, inputSchema, handler, annotations: extras?.annotations, _meta };
}

/** Makes an MCP server that runs in this process, for `options.mcpServers`. Queries can share it. */
export function createSdkMcpServer(options: CreateSdkMcpServerOptions): McpSdkServerConfigWithInstance {
  const { McpServer }: typeof McpServerModule = require('@modelcontextprotocol/sdk/server/mcp.js');
  const { name, version = '1.0.0', instructions, alwaysLoad, timeout } = options;
  const instance = new McpServer({ name, version }, { instructions });
  // A server can offer tools only if it has had one before it connects.
  if (options.tools?.length === 0) instance.registerTool('none', {}, () => ({ content: [] })).remove();

  for (const definition of options.tools ?? []) {
    const { description, inputSchema, annotations, handler } = definition;
    const _meta = alwaysLoad ? { ...definition._meta, ...ALWAYS_LOAD } : definition._meta;
    const registered = instance.registerTool(
      definition.name,
      { description, inputSchema, annotations, _meta },
      handler,
    );
    try {
      prepareSchema(registered.inputSchema);
    } catch (error) {
      // One such tool would make the whole list fail.
      registered.remove();
      warn(
        'CLAUDE_SDK_MCP_TOOL_SCHEMA_UNCONVERTIBLE',
        `The tool "${definition.name}" is left out of the MCP server "${name}", because its input schema ` +
          `has no form in JSON Schema: ${messageOf(error)}`,
      );
    }
  }
  return { type: 'sdk', name, instance, ...(timeout === undefined ? {} : { timeout }) };
}

/** Throws if the server will be unable to convert the schema when it lists its tools. */
function prepareSchema(schema: ZodCompat.AnySchema | undefined): void {
  const zod: typeof ZodCompat = require('@modelcontextprotocol/sdk/server/zod-compat.js');
  const json: typeof JsonSchemaCompat = require('@modelcontextprotocol/sdk/server/zod-json-schema-compat.js');
  const object = zod.normalizeObjectSchema(schema);
  if (!object) return;
  if (zod.isZ4Schema(object)) shareMetadata(object);
  json.toJsonSchemaCompat(object, { strictUnions: true, pipeStrategy: 'input' });
}

/**
 * Before 4.1.13, each copy of zod keeps descriptions in a registry of its own. An app that imports zod has another
 * copy than the MCP SDK, which requires it.
 */
function shareMetadata(schema: ZodCore.$ZodType): void {
  const { globalRegistry, registry, toJSONSchema }: typeof ZodCore = require('zod/v4/core');
  // A conversion looks up each schema inside this one, which spares us a walk of our own.
  const copier = registry<ZodCore.GlobalMeta>();
  copier.get = (part): undefined => {
    const metadata = (part as { meta?(): ZodCore.GlobalMeta | undefined }).meta?.();
    if (metadata && !globalRegistry.has(part)) globalRegistry.add(part, metadata);
  };
  toJSONSchema(schema, { io: 'input', metadata: copier });
}
