// Finds the recorded reply to each request.
import { types } from 'node:util';
import type { MockEnv } from '../model/environment.js';
import type { MockRequest } from '../model/request.js';
import type { MockPart } from '../model/script.js';
import { diff } from './diff.js';
import type { Conversation, Exchange } from './file.js';
import { conversationKey, inputOf, linesOf, type Input } from './input.js';
import { ID_PLACEHOLDER, mapStrings, Placeholders } from './placeholders.js';

/** An input, ready to compare: ids may differ, so they are kept apart from the text. */
interface Comparable {
  lines: string[];
  ids: string[];
}

interface Candidate extends Comparable {
  conversation: Conversation;
  exchange: Exchange;
  place: string;
}

export class Replay {
  readonly #ignore: RegExp[];
  readonly #unused: Set<Candidate>;
  readonly #placeholders = new Placeholders();
  /** The recorded conversation that each of this run's is following. */
  readonly #following = new Map<string, Conversation>();
  readonly #renamed = new Map<string, string>();

  constructor(conversations: Conversation[], ignore: readonly RegExp[]) {
    if (!Array.isArray(ignore) || !ignore.every(types.isRegExp)) {
      throw new TypeError('mockModel.replay: ignore must be an array of regular expressions');
    }
    this.#ignore = ignore.map((pattern) => new RegExp(pattern, `${pattern.flags.replace('g', '')}g`));
    this.#unused = new Set(
      conversations.flatMap((conversation, index) =>
        conversation.exchanges.map((exchange, step) => ({
          conversation,
          exchange,
          place: `conversations[${index}].exchanges[${step}]`,
          ...this.#comparable(exchange.request),
        })),
      ),
    );
  }

  replyTo(request: MockRequest, env: MockEnv): MockPart[] {
    this.#placeholders.learn(request, env);
    const key = conversationKey(request);
    const followed = this.#following.get(key);
    const { lines, ids } = this.#comparable(
      this.#placeholders.conceal(inputOf(request, !followed), request, 'input'),
    );
    // Its own conversation first. Two that began alike may have been taken for each other, so then the rest.
    const ofKind = [...this.#unused].filter(({ conversation }) => conversation.kind === request.kind);
    const own = ofKind.filter(({ conversation }) => conversation === followed);
    const match = [...own, ...ofKind].find(
      (candidate) =>
        candidate.lines.length === lines.length && lines.every((line, at) => line === candidate.lines[at]),
    );
    if (!match) throw mismatch(request, lines, own[0] ?? closest(ofKind, lines));

    this.#unused.delete(match);
    this.#following.set(key, match.conversation);
    match.ids.forEach((id, index) => this.#renamed.set(id, ids[index]!));
    const reply = this.#placeholders.reveal(match.exchange.reply, request, this.#renamed);
    return match.exchange.interrupted ? [...reply, { delayMs: Infinity }] : reply;
  }

  unused(): string[] {
    return [...this.#unused].map(({ place }) => place);
  }

  #comparable(input: Input): Comparable {
    const kept = mapStrings(input, (text) =>
      this.#ignore.reduce((rest, pattern) => rest.replace(pattern, '[ignored]'), text),
    );
    const ids: string[] = [];
    const lines = linesOf(kept).map((line) => line.replace(ID_PLACEHOLDER, (id) => (ids.push(id), '[id]')));
    return { lines, ids };
  }
}

function closest(candidates: Candidate[], lines: string[]): Candidate | undefined {
  const sent = new Set(lines);
  const distance = (candidate: Candidate): number =>
    candidate.lines.length - 2 * candidate.lines.filter((line) => sent.has(line)).length;
  return candidates.toSorted((a, b) => distance(a) - distance(b))[0];
}

function mismatch({ kind }: MockRequest, lines: string[], nearest: Candidate | undefined): Error {
  const what = nearest
    ? `a ${kind} request differs from ${nearest.place} of the recording (- recorded, + now)`
    : `the recording has no more ${kind} requests, and this one came`;
  return new Error(
    `mockModel: ${what}:\n${diff(nearest?.lines ?? [], lines)}\nIf that is intended, record again.`,
  );
}
