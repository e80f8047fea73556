import type { Options } from 'claude-agent-native';
import { expect, test } from 'vitest';
import { runAgent, startAgent } from '../support/agent.js';
import { withFrontMatter } from '../support/project.js';
import { skill } from '../support/replies.js';

const names = ['deploy', 'notes', 'triage'];
const skillFile = (name: string) => ({
  [`.claude/skills/${name}/SKILL.md`]: withFrontMatter(name, `About ${name}`, `Steps of ${name}`),
});
const skills = { files: { ...skillFile('deploy'), ...skillFile('triage') }, homeFiles: skillFile('notes') };

test.for<{ options: Options; enabled: string[] }>([
  { options: {}, enabled: names },
  { options: { skills: 'all' }, enabled: names },
  { options: { skills: ['deploy', 'notes'] }, enabled: ['deploy', 'notes'] },
  { options: { skills: [] }, enabled: [] },
  { options: { skills: 'all', settingSources: ['user'] }, enabled: ['notes'] },
])('$options enables $enabled', async ({ options, enabled }) => {
  const { requests } = await runAgent({ ...skills, options, script: [names.map(skill), 'Done'] });
  const [before, after] = requests;

  expect(names.filter((name) => before!.text.includes(`About ${name}`))).toEqual(enabled);
  expect(before!.text).not.toContain('Steps of');
  expect(names.filter((name) => after!.text.includes(`Steps of ${name}`))).toEqual(enabled);
  expect(after!.toolResults.map((result) => !result.isError)).toEqual(
    names.map((name) => enabled.includes(name)),
  );
});

test('an explicit list of tools must name Skill', async () => {
  const { requests } = await runAgent({
    ...skills,
    options: { skills: 'all', tools: ['Read'] },
    script: [skill('deploy'), 'Done'],
  });
  expect(requests[0]!.tools).toEqual(['Read']);
  expect(requests[1]!.text).not.toContain('Steps of deploy');
});

test.for(['', '*', 'a(b)', 'a,b', ' padded', '/deploy'])('the name %j is refused', async (name) => {
  await expect(startAgent({ script: [], options: { skills: [name] } })).rejects.toThrow(/skill/i);
});
