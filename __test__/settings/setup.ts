import { join } from 'node:path';
import * as official from '@anthropic-ai/claude-agent-sdk';
import { resolveSettings } from 'claude-agent-native';
import { onTestFinished, vi } from 'vitest';
import { tempProject } from '../support/project.js';

export const PATHS = {
  user: 'home/.claude/settings.json',
  project: 'work/.claude/settings.json',
  local: 'work/.claude/settings.local.json',
};

/** A home and a project in one temporary folder. The official SDK finds the home through the environment. */
export function machine(files = {}) {
  const root = tempProject(files);
  vi.stubEnv('HOME', join(root, 'home'));
  vi.stubEnv('CLAUDE_CONFIG_DIR', join(root, 'home/.claude'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const cwd = join(root, 'work');
  return {
    root,
    ours: (options = {}) => resolveSettings({ cwd, ...options }),
    theirs: (options = {}) => official.resolveSettings({ cwd, ...options }),
  };
}
