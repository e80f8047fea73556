// Guards in the user's config folder, which must still hold once a session is resumed from a store.
import { InMemorySessionStore, run } from 'claude-agent-native';
import { commandHook, withFrontMatter } from '../support/project.js';
import { bash } from '../support/replies.js';
import type { Door, Row } from './row.js';

const door: Door = async (options) => {
  const stored = { ...options, sessionStore: new InMemorySessionStore() };
  const { result } = await run({ prompt: 'Hello', options: stored });
  return run({ prompt: 'Go', options: { ...stored, resume: result.session_id } });
};

const REFUSE = 'echo "No touching" >&2; exit 2';
const hookIn = (folder: string) => ({
  [`.claude/${folder}/guard.sh`]: REFUSE,
  '.claude/settings.json': {
    hooks: commandHook('PreToolUse', `bash "$CLAUDE_CONFIG_DIR/${folder}/guard.sh"`),
  },
});

const rows: Row[] = [
  { name: 'with no guard, the command runs', outcome: 'runs' },
  { name: 'a script in hooks/', homeFiles: hookIn('hooks'), outcome: { blocked: 'No touching' } },
  { name: 'a script in any other folder', homeFiles: hookIn('mine'), outcome: { blocked: 'No touching' } },
  {
    name: 'a plugin that the settings enable',
    homeFiles: {
      'market/.claude-plugin/marketplace.json': {
        name: 'market',
        owner: { name: 'test' },
        plugins: [{ name: 'guard', source: './guard' }],
      },
      'market/guard/.claude-plugin/plugin.json': { name: 'guard' },
      'market/guard/hooks/hooks.json': { hooks: commandHook('PreToolUse', REFUSE) },
      '.claude/settings.json': { enabledPlugins: { 'guard@market': true } },
    },
    options: ({ home }) => {
      const source = { source: 'directory', path: `${home}/market` };
      return { settings: { extraKnownMarketplaces: { market: { source } } } };
    },
    outcome: { blocked: 'No touching' },
  },
  {
    name: "an agent's limits",
    homeFiles: { '.claude/agents/reader.md': withFrontMatter('reader', 'Reads\ntools: Read', 'Read.') },
    options: { agent: 'reader' },
    outcome: 'blocked',
  },
];

export const resumeRows = rows.map((row) => ({
  ...row,
  door,
  script: ['Hello.', bash('touch ran'), 'Done'],
}));
