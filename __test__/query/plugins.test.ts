import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ofSubtype, runAgent } from '../support/agent.js';
import { commandHook, tempProject, withFrontMatter } from '../support/project.js';
import { skill } from '../support/replies.js';

test.for(['argv', 'initialize'] as const)(
  'a plugin sent by %s brings its command, skill, agent and hook',
  async (pluginDelivery) => {
    const path = tempProject({
      '.claude-plugin/plugin.json': { name: 'kit' },
      'commands/hello.md': 'Say hello to $ARGUMENTS',
      'skills/polish/SKILL.md': withFrontMatter('polish', 'Polishes prose', 'Cut every adverb'),
      'agents/editor.md': withFrontMatter('editor', 'Edits prose', 'You edit.'),
      'hooks/hooks.json': { hooks: commandHook('PreToolUse', 'touch hook-ran') },
    });
    const { messages, requests, cwd } = await runAgent({
      prompt: '/kit:hello the team',
      script: [skill('kit:polish'), 'Done'],
      options: { plugins: [{ type: 'local', path }], pluginDelivery, settingSources: [] },
    });

    const [init] = ofSubtype(messages, 'init');
    expect(init!.plugins).toContainEqual(expect.objectContaining({ name: 'kit', path }));
    expect(init!.agents).toContain('kit:editor');
    expect(requests[0]!.text).toContain('Say hello to the team');
    expect(requests[1]!.text).toContain('Cut every adverb');
    expect(existsSync(join(cwd, 'hook-ran'))).toBe(true);
  },
);
