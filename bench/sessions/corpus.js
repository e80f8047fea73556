// Writes transcripts with the entry kinds, key order and line sizes of those that the CLI writes.
import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';

export const LONG_PROJECT = '/srv/project';
const DAY = 86_400_000;
const WORDS =
  'the a of to and in is that for it with as this be on not function return value error file test'.split(' ');

/** A seeded source of numbers in [0, 1), so that every run measures the same bytes. */
function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

class Writer {
  constructor(seed) {
    const random = (this.random = seeded(seed));
    const word = () => WORDS[Math.floor(random() * WORDS.length)];
    const sentence = () => Array.from({ length: 8 + random() * 16 }, word).join(' ');
    const ending = () => (random() < 0.03 ? ' — "so". ' : random() < 0.4 ? '.\n' : '. ');
    this.prose = Array.from({ length: 4000 }, () => sentence() + ending()).join('');
    const statement = () =>
      random() < 0.25 ? `log("${word()} ${word()}");` : `const ${word()} = ${word()}(${word()}, ${word()});`;
    this.code = Array.from({ length: 10_000 }, () => `${'  '.repeat(random() * 4)}${statement()}\n`).join('');
  }

  between(low, high) {
    return Math.floor(low + this.random() * (high - low));
  }

  cut(source, length) {
    const start = this.between(0, source.length - length);
    return source.slice(start, start + length);
  }

  hex(length) {
    let text = '';
    while (text.length < length)
      text += this.between(0, 2 ** 16)
        .toString(16)
        .padStart(4, '0');
    return text.slice(0, length);
  }

  uuid() {
    return `${this.hex(8)}-${this.hex(4)}-4${this.hex(3)}-8${this.hex(3)}-${this.hex(12)}`;
  }

  /** Writes one session of at least `bytes`, and returns its id. */
  session(configDir, cwd, bytes, start) {
    const folder = join(configDir, 'projects', cwd.replaceAll('/', '-'));
    mkdirSync(folder, { recursive: true });
    Object.assign(this, { id: this.uuid(), cwd, clock: start, parent: null, size: 0, lines: [] });
    const file = openSync(join(folder, `${this.id}.jsonl`), 'w');
    for (let first = true; this.size < bytes; first = false) {
      this.turn(first, bytes);
      writeSync(file, this.lines.splice(0).join(''));
    }
    closeSync(file);
    return this.id;
  }

  line(entry) {
    const text = `${JSON.stringify(entry)}\n`;
    this.lines.push(text);
    this.size += text.length;
  }

  note(type, fields) {
    this.line({ type, ...fields, sessionId: this.id });
  }

  now() {
    return new Date((this.clock += this.between(5, 3000))).toISOString();
  }

  link(before, after = {}, parentUuid = this.parent) {
    const uuid = (this.parent = this.uuid());
    const place = {
      userType: 'external',
      entrypoint: 'sdk-ts',
      cwd: this.cwd,
      sessionId: this.id,
      version: '2.1.358',
      gitBranch: 'main',
    };
    this.line({ parentUuid, isSidechain: false, ...before, uuid, timestamp: this.now(), ...after, ...place });
    return uuid;
  }

  tools(count) {
    const field = () => ({ description: this.cut(this.prose, 90), type: 'string' });
    const schema = () => ({
      type: 'object',
      properties: { a: field(), b: field(), c: field(), d: field() },
      required: ['a'],
    });
    return Array.from({ length: count }, (_, index) => ({
      name: `Tool${index}`,
      description: this.cut(this.prose, 2400),
      input_schema: schema(),
    }));
  }

  turn(first, bytes) {
    const prompt = this.cut(this.prose, this.between(20, 400));
    this.note('api-request-route', { provider: 'anthropic', credential: 'key' });
    for (const operation of ['enqueue', 'dequeue'])
      this.note('queue-operation', { operation, timestamp: this.now() });
    const message = { role: 'user', content: [{ type: 'text', text: prompt }] };
    this.link(
      { promptId: this.uuid(), type: 'user', message },
      { permissionMode: 'default', promptSource: 'sdk' },
    );
    if (first) {
      for (const length of [500, 250, 500, 1700, 6800, 50, 100, 450]) {
        const content = this.cut(this.prose, length);
        this.link(
          { attachment: { type: 'listing', content }, type: 'attachment' },
          { rendered: [{ content }] },
        );
      }
      this.note('api-request-shape', {
        shapeHash: this.hex(64),
        timestamp: this.now(),
        shape: { tools: this.tools(12) },
      });
      this.note('api-request-blob', {
        hash: this.hex(64),
        message: { role: 'system', content: this.cut(this.prose, 9500) },
      });
      this.link({ attachment: { type: 'prompt_snapshot', tools: this.tools(18) }, type: 'attachment' });
    }
    for (let steps = this.between(1, 12); steps > 0 && this.size < bytes; steps--) this.step();
    this.respond([{ type: 'text', text: this.cut(this.prose, this.between(100, 1500)) }], 'end_turn');
    this.note('last-prompt', { lastPrompt: prompt.slice(0, 200), leafUuid: this.parent });
    this.note('cost-state', { totalCostUSD: this.random(), totalDuration: this.between(0, 1e6) });
  }

  /** One response that calls tools, a fifth of them in parallel, and the results. */
  step() {
    const calls = Array.from({ length: this.random() < 0.2 ? 3 : 1 }, () => this.call());
    const lead =
      this.random() < 0.5 ? [{ type: 'text', text: this.cut(this.prose, this.between(40, 400)) }] : [];
    const uuids = this.respond([...lead, ...calls.map((call) => call.use)], 'tool_use').slice(lead.length);
    calls.forEach(({ use, content, toolUseResult }, index) => {
      const message = { role: 'user', content: [{ tool_use_id: use.id, type: 'tool_result', content }] };
      const permissionDecision = { decision: 'accept', source: 'config' };
      this.link(
        { promptId: this.uuid(), type: 'user', message },
        { toolUseResult, sourceToolAssistantUUID: uuids[index], permissionDecision },
        uuids[index],
      );
    });
  }

  call() {
    const use = (name, input) => ({ type: 'tool_use', id: `toolu_${this.hex(24)}`, name, input });
    const filePath = `${this.cwd}/src/${this.hex(6)}.ts`;
    const kind = this.random();
    if (kind < 0.35) {
      const content = this.cut(this.code, this.between(500, 12_000));
      return {
        use: use('Read', { file_path: filePath }),
        content,
        toolUseResult: { type: 'text', file: { filePath, content, startLine: 1 } },
      };
    }
    if (kind < 0.55) {
      const [oldString, newString] = [this.cut(this.code, 300), this.cut(this.code, 400)];
      const toolUseResult = {
        filePath,
        oldString,
        newString,
        originalFile: this.cut(this.code, 5000),
        structuredPatch: [{ oldStart: 1, lines: newString.split('\n') }],
      };
      return {
        use: use('Edit', { file_path: filePath, old_string: oldString, new_string: newString }),
        content: `The file ${filePath} has been updated.`,
        toolUseResult,
      };
    }
    const stdout = this.cut(this.prose, this.between(10, 2500));
    return {
      use: use('Bash', { command: this.cut(this.code, 60) }),
      content: stdout,
      toolUseResult: { stdout, stderr: '', interrupted: false, isImage: false },
    };
  }

  respond(blocks, stop_reason) {
    const [requestRef, id, model] = [this.uuid(), `msg_${this.hex(24)}`, 'claude-opus-5-6'];
    const messages = Array.from({ length: 12 }, () => this.hex(64));
    this.note('api-request', {
      id: requestRef,
      timestamp: this.now(),
      querySource: 'sdk',
      shapeHash: this.hex(64),
      messages,
    });
    const usage = {
      input_tokens: this.between(1, 50),
      cache_creation_input_tokens: this.between(0, 5000),
      cache_read_input_tokens: this.between(0, 100_000),
      output_tokens: this.between(1, 900),
      output_tokens_details: { thinking_tokens: 0 },
      server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
      service_tier: 'standard',
      cache_creation: { ephemeral_1h_input_tokens: 0, ephemeral_5m_input_tokens: 0 },
      inference_geo: '',
      iterations: [],
      speed: 'standard',
    };
    return blocks.map((block, apiBlockIndex) => {
      const message = {
        id,
        type: 'message',
        role: 'assistant',
        model,
        content: [block],
        stop_reason,
        usage,
        stop_details: null,
      };
      return this.link(
        { message, apiBlockIndex, requestRef, requestedModel: model, type: 'assistant' },
        { effort: 'medium', madeBy: 'model' },
      );
    });
  }
}

/** `count` sessions in 20 projects, over the last 90 days. Their median size is 150 KB; a few are over 1 MB. */
export function writeManySessions(configDir, count) {
  const writer = new Writer(1);
  for (let index = 0; index < count; index++) {
    const normal = Math.sqrt(-2 * Math.log(1 - writer.random())) * Math.cos(2 * Math.PI * writer.random());
    const bytes = 128_000 + 16_000 * Math.exp(1.3 * normal);
    writer.session(configDir, `/srv/project${index % 20}`, bytes, Date.now() - writer.between(1, 90) * DAY);
  }
}

/** One session of `bytes`, never compacted. Returns its id. */
export function writeLongSession(configDir, bytes) {
  return new Writer(2).session(configDir, LONG_PROJECT, bytes, Date.now() - 30 * DAY);
}
