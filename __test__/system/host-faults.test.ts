// Conversations go on, with approvals, while their hosts are killed at random: two hosts on Redis, which are also
// paused and lose their server, or one on the embedded database. `npm run test:host-faults` is the long run.
// HOST_FAULT_SEED fixes the choices. The rest is the machine's timing.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Conversation, ConversationEvent } from 'claude-agent-native/host';
import type { MockRequest } from 'claude-agent-native/testing';
import { expect, onTestFinished, test } from 'vitest';
import { allow, bash, isToken, ofType, setUp, type Storage } from '../host/support.js';
import { tempProject } from '../support/project.js';
import { backends } from './store-faults/backends.js';

const TURNS = Number(process.env.HOST_FAULT_TURNS ?? 8);
const CONVERSATIONS = ['a', 'b', 'c', 'd'];
const TAKEOVER_MS = 2000;

test.for(['redis', 'embedded'])(
  'on %s, no acknowledged prompt or answer is lost, and no call runs twice',
  { timeout: 120_000 + 10_000 * TURNS },
  async (backend) => {
    let seed = Number(process.env.HOST_FAULT_SEED ?? 1);
    const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
    const server = backend === 'redis' ? await backends.redis() : undefined;
    onTestFinished(() => server?.stop());
    const storage: Storage = server
      ? { url: server.url, prefix: 'faults', takeoverMs: TAKEOVER_MS }
      : { dir: tempProject() };

    /** By prompt: what the model had been told of earlier turns each time that the prompt's turn began. */
    const begun = new Map<string, string[]>();
    function reply({ text }: MockRequest) {
      const prompt = text.match(/prompt-\w-\d+/g)!.at(-1)!;
      maybeStrike();
      if (text.slice(text.lastIndexOf(prompt)).includes('I will run it.')) return `Answered ${prompt}.`;
      begun.set(prompt, [...(begun.get(prompt) ?? []), text]);
      return ['I will run it.', bash(`echo ${prompt} >> approved; sleep 0.2`)];
    }
    const { spawn, lines } = await setUp(() => storage, reply, { deltaLength: 4, deltaDelayMs: 10 });
    const start = () => spawn({ maxRunning: 2 });
    const hosts = await Promise.all(server ? [start(), start()] : [start()]);

    const faults = {
      async kill(index: number) {
        await hosts[index]!.kill();
        hosts[index] = await start();
      },
      async pause(index: number) {
        hosts[index]!.child.kill('SIGSTOP');
        await sleep(TAKEOVER_MS * (0.5 + 2 * random()));
        hosts[index]!.child.kill('SIGCONT');
      },
      async restartRedis() {
        await server!.crash();
        await sleep(1000 * random());
        await server!.start();
      },
    };
    const deck = server ? (['kill', 'kill', 'pause', 'kill', 'restartRedis'] as const) : (['kill'] as const);
    const struck: string[] = [];
    let striking: Promise<unknown> | undefined;
    let isCalm = false;
    /** Faults follow progress, so that a slow machine gets no more of them than a fast one. */
    function maybeStrike() {
      if (striking || isCalm || random() > 0.25) return;
      const fault = deck[struck.length % deck.length]!;
      struck.push(fault);
      striking = sleep(1000 * random())
        .then(() => faults[fault](Math.floor(random() * hosts.length)))
        .then(() => (striking = undefined));
    }

    /** As a client would: on any host, until one answers. */
    async function call(id: string, method: keyof Conversation, ...args: unknown[]) {
      for (;;) {
        const host = hosts[Math.floor(random() * hosts.length)]!;
        const outcome = await host.call(id, method, ...args).then(
          (value) => ({ value }),
          () => sleep(100),
        );
        if (outcome) return outcome.value;
      }
    }

    const answers = new Map<string, { behavior: string }>();
    let sent = 0;
    async function converse(id: string) {
      const prompts: string[] = [];
      const events: ConversationEvent[] = [];
      const open = () => prompts.length - ofType(events, 'turn_end').length;
      const goesOn = () => sent < TURNS || struck.length < Math.max(deck.length, 2);
      while (goesOn() || open() > 0) {
        if (goesOn() && open() < 2) {
          const prompt = `prompt-${id}-${sent++}`;
          await call(id, 'send', prompt, { id: prompt });
          prompts.push(prompt);
        }
        const fresh: ConversationEvent[] = await call(id, 'events', events.at(-1)?.id);
        events.push(...fresh);
        for (const { call: asked, promptId } of ofType(fresh, 'approval')) {
          const answer = random() < 0.8 ? allow : { behavior: 'deny', message: 'No' };
          if (await call(id, 'answer', asked.id, answer)) answers.set(promptId!, answer);
          maybeStrike();
        }
      }
      return { id, prompts, events: events.filter((event) => !isToken(event)) };
    }
    const conversations = await Promise.all(CONVERSATIONS.map(converse));
    isCalm = true;
    await striking;

    const ran = lines();
    expect(ran).toEqual([...new Set(ran)]);
    const counts = { success: 0, interrupted: 0, error: 0 };
    for (const { id, prompts, events } of conversations) {
      // What was read piece by piece, from hosts that came and went, is what is stored.
      const stored: ConversationEvent[] = [];
      while (!stored.some((event) => event.id === events.at(-1)?.id) && events.length > 0) {
        stored.push(...(await call(id, 'events', stored.at(-1)?.id)));
      }
      expect(stored.filter((event) => !isToken(event)).slice(0, events.length)).toEqual(events);

      const ends = ofType(events, 'turn_end');
      expect(ends.map(({ promptId }) => promptId)).toEqual(prompts);
      const answered: string[] = [];
      for (const [index, { status, error }] of ends.entries()) {
        const prompt = prompts[index]!;
        const answer = ofType(events, 'answer').find(({ promptId }) => promptId === prompt)?.answer;
        const [context, ...repeats] = begun.get(prompt) ?? [];
        counts[status]++;
        expect({ prompt, error, repeats }).toEqual({ prompt, error: undefined, repeats: [] });
        if (answers.has(prompt)) expect(answer).toEqual(answers.get(prompt));
        if (status === 'success' || ran.includes(prompt)) {
          expect({ prompt, ran: ran.includes(prompt) }).toEqual({
            prompt,
            ran: answer!.behavior === 'allow',
          });
        }
        if (context) expect(answered.filter((earlier) => !context.includes(earlier))).toEqual([]);
        if (status === 'success') answered.push(`Answered ${prompt}.`);
      }
    }
    console.log(backend, {
      turns: sent,
      ...counts,
      answers: answers.size,
      ran: ran.length,
      faults: struck.length,
    });
    // A fault cuts off at most the turns that are running.
    expect(counts.interrupted).toBeLessThanOrEqual(CONVERSATIONS.length * struck.length);
    expect(counts.success).toBeGreaterThan(0);
  },
);
