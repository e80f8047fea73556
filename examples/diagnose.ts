// See what an agent would load, and why the rest is not in effect. `npx claude-agent-native doctor` prints the same.
import { appendFile, rename } from 'node:fs/promises';
import { relative } from 'node:path';
import { diagnose } from 'claude-agent-native';

// Two slips that the CLI passes over in silence.
await rename('.claude/skills/changelog', '.claude/changelog');
await appendFile('CLAUDE.md', '\nFollow @docs/style.md\n');

const { loaded, problems } = await diagnose({ settingSources: ['project'] });

for (const { event, matcher, source } of loaded.hooks)
  console.log(`Hook: ${event}(${matcher}), from ${source}`);
for (const { path, reason } of problems) console.log(`${relative('.', path)}: ${reason}`);
