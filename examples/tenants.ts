// Each tenant gets its own folders, and nothing of the host's configuration or environment.
import { isolatedOptions, listSessions, run } from 'claude-agent-native';

// Nothing is inherited, so name what the CLI needs to reach the API.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => /^(ANTHROPIC_|CLAUDE_CODE_DISABLE_)/.test(name)),
);

for (const tenant of ['north', 'south']) {
  const options = isolatedOptions({ dir: `tenants/${tenant}`, env });
  // The host's CLAUDE.md is in a folder above, and the @ mention names it. Neither brings it in.
  const prompt = `Were you given the text of @${process.cwd()}/CLAUDE.md or not?`;
  const { text } = await run({ prompt, options: { ...options, tools: [] } });
  const sessions = await listSessions({ configDir: options.env.CLAUDE_CONFIG_DIR });
  console.log(`${tenant}: ${text} (saved sessions: ${sessions.length})`);
}
