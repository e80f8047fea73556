import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: [],
  prints: [
    'Hook: PreToolUse(Bash), from project',
    'CLAUDE.md: @docs/style.md names no file',
    'SKILL.md: A skill is read only from .claude/skills/NAME/SKILL.md',
  ],
} satisfies ScriptedExample;
