import { Transcript } from './transcript.js';

export const DAY = 86_400_000;

/** A seeded history of all that the CLI does to a transcript, in any order. */
export function history(seed: number, start = Date.now() - DAY) {
  let state = Math.imul(seed, 2654435761);
  const below = (limit: number) =>
    Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
  const pick = <T>(items: T[]) => items[below(items.length)];
  const session = new Transcript();
  session.clock = start;
  const words = () => pick(['plain', 'two\nlines', '"quoted" \\', 'é🦀', 'x'.repeat(2000)]);
  const response = () => ({
    id: `msg_${seed}_${session.entries.length}`,
    model: pick(['opus', 'haiku', '<synthetic>']),
    usage: {
      input_tokens: below(9),
      output_tokens: below(99),
      cache_read_input_tokens: below(999),
      cache_creation_input_tokens: below(9),
    },
  });
  /** The ends of turns since the last compaction. */
  let answers: string[] = [];
  const answer = () => void answers.push(session.assistant(words(), response()).leaf!);

  function callTools() {
    const message = response();
    session.user(words());
    const calls = Array.from({ length: 1 + below(3) }, (_, index) => {
      const id = `toolu_${session.entries.length}_${index}`;
      return {
        id,
        parentUuid: session.assistant({ type: 'tool_use', id, name: 'Bash', input: {} }, message).leaf,
      };
    });
    while (calls.length > 0) {
      const [{ id, parentUuid }] = calls.splice(below(calls.length), 1);
      session.user([{ type: 'tool_result', tool_use_id: id, content: words() }], { parentUuid });
    }
    if (below(2)) queuePrompt();
    answer();
  }

  function queuePrompt() {
    const extra = pick([
      {},
      { commandMode: 'task-notification' },
      { isMeta: true },
      { source_uuid: crypto.randomUUID() },
    ]);
    session.link('attachment', { attachment: { type: 'queued_command', prompt: words(), ...extra } });
  }

  function compact() {
    session.user(words());
    answer();
    const [uuids, anchorUuid] = [session.entries.slice(-2).map((entry) => entry.uuid), crypto.randomUUID()];
    const preservedSegment = { headUuid: uuids[0], anchorUuid, tailUuid: uuids[1] };
    const compactMetadata = pick([
      {},
      { preservedSegment },
      { preservedSegment, preservedMessages: { anchorUuid, uuids } },
    ]);
    session.link('system', {
      subtype: 'compact_boundary',
      parentUuid: null,
      logicalParentUuid: session.leaf,
      compactMetadata,
    });
    session.user('summary', { uuid: anchorUuid, isCompactSummary: true, isVisibleInTranscriptOnly: true });
    answers = [];
  }

  function runCommand() {
    session
      .user('<local-command-caveat>c</local-command-caveat>', { isMeta: true })
      .user('<command-name>/x</command-name>');
    session.user('<local-command-stdout>out</local-command-stdout>');
  }

  const steps = [
    callTools,
    callTools,
    compact,
    runCommand,
    queuePrompt,
    () => (session.user(words()), answer()),
    () => session.user(words(), { parentUuid: pick(answers) ?? session.leaf }),
    () => session.user(words(), { isMeta: true, origin: pick([undefined, { kind: 'peer' }]) }),
    () => session.user('[Request interrupted by user]'),
    () => session.link('attachment', { attachment: { type: 'todo' } }),
    () => session.link('system', { subtype: 'informational' }),
    () => session.link('progress'),
    () => session.note('custom-title', { customTitle: words() }),
    () => session.note('atis-latch', { atis: pick(['a', 'b']) }),
    () => session.note('tools-used', { tools: pick([['Bash'], ['Bash', 'Read']]) }),
    () =>
      session.note('api-request-route', { provider: pick(['customEndpoint', 'bedrock']), credential: 'key' }),
    () => (session.clock += below(DAY / 2)),
  ];
  session.note('api-request-route', { provider: 'customEndpoint', credential: 'key' }).user('start');
  for (let count = below(25); count > 0; count--) pick(steps)();
  return { session, below, someUuid: () => pick(session.entries.filter((entry) => entry.uuid)).uuid };
}
