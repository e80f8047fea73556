// Skills, and commands, which the CLI treats as skills.
import { basename, dirname, join, relative, sep } from 'node:path';
import { among, distinct, filesIn, frontMatter, isFile, readText } from './files.js';
import type { Diagnosis } from './index.js';
import { complaintAbout, type Answers } from './probe.js';
import { type Candidate, type Finding, type Project, sourceOf } from './project.js';

type Skill = Candidate & { name: string };

const SKILL_FILE = /^skills?\.md$/i;

export function skills(project: Project, answers: Answers): Diagnosis['loaded']['skills'] {
  const offered = answers.context.skills?.skillFrontmatter ?? [];
  const loaded: Diagnosis['loaded']['skills'] = offered.map(({ name, source, path }) => ({
    name,
    source: sourceOf(source),
    path,
  }));
  const isLoaded = among(loaded.map(({ path }) => path));
  const { proper, misplaced } = candidates(project);

  for (const { path, home } of misplaced.filter(({ path }) => !isLoaded(path))) {
    const isMisnamed = dirname(path) === dirname(home);
    const reason = isMisnamed
      ? 'The name must be SKILL.md, in that letter case'
      : 'A skill is read only from .claude/skills/NAME/SKILL.md';
    project.report(path, reason, `${isMisnamed ? 'Rename' : 'Move'} it to ${home}`);
  }
  const rivals = proper.filter(({ path }) => isLoaded(path));
  for (const skill of proper) {
    if (!isLoaded(skill.path)) {
      if (project.reportIfExcluded(skill)) continue;
      const finding = whyLeftOut(project, answers, skill, rivals);
      if (finding) {
        project.report(skill.path, ...finding);
        continue;
      }
      loaded.push({ ...skill, onDemand: true });
    }
    checkFrontMatter(project, answers, skill.path);
  }

  const { commands } = answers.initialize;
  const known = [...loaded, ...proper, ...commands].map(({ name }) => name);
  known.push(...commands.flatMap(({ aliases }) => aliases ?? []));
  for (const name of Array.isArray(project.options.skills) ? project.options.skills : []) {
    if (known.some((it) => it === name || it.endsWith(`:${name}`))) continue;
    const reason = `There is no skill named "${name}"`;
    project.report('options.skills', reason, 'Correct the name, or add the skill');
  }
  return loaded;
}

/** Why the model is not offered a skill. `undefined` if that is only for now, or as its author meant. */
function whyLeftOut(project: Project, answers: Answers, skill: Skill, loaded: Skill[]): Finding | undefined {
  const { name, path } = skill;
  const head = frontMatter(path) ?? '';
  const override = answers.settings.effective.skillOverrides?.[name];
  if (override === 'user-invocable-only' || /^disable-model-invocation:\s*["']?true/m.test(head))
    return undefined;

  const { skills: chosen } = project.options;
  if (Array.isArray(chosen) && !chosen.includes(name))
    return ['options.skills leaves it out', `Add '${name}' to skills`];
  if (override === 'off')
    return ['The setting skillOverrides turns it off', `Take "${name}" out of skillOverrides`];
  const rival = loaded.find((other) => other.name === name);
  if (rival) return [`${rival.path} has the same name, and wins`, 'Rename one of them'];
  if (/^paths:/m.test(head)) return undefined;
  return answers.context.skills
    ? [complaintAbout(path, answers) ?? 'The CLI left it out', 'Check its name and front matter']
    : ['The agent has no Skill tool', "Add 'Skill' to tools, and keep it out of disallowedTools"];
}

/** The CLI loads such a skill, but the model gets its first line in place of a description. */
function checkFrontMatter(project: Project, answers: Answers, path: string): void {
  const complaint = complaintAbout(path, answers);
  if (complaint) return project.report(path, `Its front matter is ignored: ${complaint}`, 'Correct the YAML');
  const needsOne = basename(path) === 'SKILL.md' || /^\s*---/.test(readText(path));
  if (!needsOne || frontMatter(path) !== undefined) return;
  const reason = 'Its front matter is missing, not closed or not at the top, so it has no description';
  const fix = 'Make --- the very first line, then give a description, then another line of ---';
  project.report(path, reason, fix);
}

function candidates(project: Project): { proper: Skill[]; misplaced: (Candidate & { home: string })[] } {
  const proper: Skill[] = [];
  const misplaced: (Candidate & { home: string })[] = [];
  for (const { path: folder, source } of project.claudeFolders()) {
    const skills = join(folder, 'skills');
    const inSkills = filesIn(skills, 2);
    const real = new Set(
      inSkills.filter((path) => path === join(skills, basename(dirname(path)), 'SKILL.md')),
    );
    for (const path of real) proper.push({ name: basename(dirname(path)), source, path });

    const commands = join(folder, 'commands');
    for (const path of filesIn(commands).filter(
      (path) => path.endsWith('.md') && !SKILL_FILE.test(basename(path)),
    )) {
      proper.push({ name: relative(commands, path).slice(0, -3).replaceAll(sep, ':'), source, path });
    }

    // A skill may keep any files in its own folder, and a plugin keeps its skills beside `.claude-plugin`.
    const strays = inSkills.filter(
      (path) => !real.has(join(skills, relative(skills, path).split(sep)[0]!, 'SKILL.md')),
    );
    strays.push(...filesIn(join(folder, 'skill'), 1));
    if (folder === join(project.root, '.claude')) {
      strays.push(...filesIn(folder, 1).filter((path) => dirname(path) !== skills));
      if (!isFile(join(project.root, '.claude-plugin', 'plugin.json')))
        strays.push(...filesIn(join(project.root, 'skills'), 1));
    }
    for (const path of strays) {
      const isLoose = dirname(path) === skills && /^(?!readme).*\.md$/i.test(basename(path));
      if (!isLoose && !SKILL_FILE.test(basename(path))) continue;
      const owner = [folder, skills].includes(dirname(path)) ? 'NAME' : basename(dirname(path));
      const name = SKILL_FILE.test(basename(path)) ? owner : basename(path, '.md');
      misplaced.push({ path, source, home: join(skills, name, 'SKILL.md') });
    }
  }
  return { proper: distinct(proper), misplaced: distinct(misplaced) };
}
