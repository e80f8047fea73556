import { join } from 'node:path';
import { among, filesIn, frontMatter } from './files.js';
import type { Diagnosis } from './index.js';
import { complaintAbout, type Answers } from './probe.js';
import { type Project, sourceOf } from './project.js';

export function agents(project: Project, answers: Answers): Diagnosis['loaded']['agents'] {
  const custom = new Map(answers.context.agents.map((agent) => [agent.agentType, agent]));
  const loaded = answers.initialize.agents.map(({ name }) => ({
    name,
    source: sourceOf(custom.get(name)?.source ?? 'built-in'),
    path: custom.get(name)?.path,
  }));
  const isLoaded = among(loaded.map(({ path }) => path));

  for (const { path: folder, source } of project.claudeFolders()) {
    for (const path of filesIn(join(folder, 'agents'))) {
      if (!/(?<!readme)\.md$/i.test(path) || isLoaded(path) || project.reportIfExcluded({ path, source }))
        continue;
      const name = /^name:\s*["']?([^"'\r\n]+)/m.exec(frontMatter(path) ?? '')?.[1]?.trim();
      const rival = loaded.find((agent) => agent.name === name && agent.source !== 'built-in');
      if (rival) {
        project.report(
          path,
          `${rival.path ?? 'options.agents'} has the same name, and wins`,
          'Rename one of them',
        );
      } else {
        const reason = complaintAbout(path, answers) ?? 'The CLI does not take it for an agent';
        project.report(path, reason, 'Begin it with front matter that has a name and a description');
      }
    }
  }
  return loaded;
}
