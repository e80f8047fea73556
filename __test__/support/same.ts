import type { MockModel } from 'claude-agent-native/testing';

const VARYING_KEY = /(_ms|Ms|_at|_time|_socket_path)$|^(timestamp|pid|run_id|request_id)$/;
const ID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|(msg|toolu|req)_[0-9a-f]{24}|\ba[0-9a-f]{16}\b/g;

/** A copy that can be compared with that of another run: its ids, times and temporary paths are masked. */
export function masked(value: unknown, { model, cwd }: { model: MockModel; cwd: string }) {
  // Ids are numbered as they appear, so that what refers to what is still compared.
  const ids = new Map<string, number>();
  const json = JSON.stringify(value, (key, field) => (VARYING_KEY.test(key) ? typeof field : field))
    .replaceAll(JSON.stringify(model.env.HOME).slice(1, -1), '<home>')
    .replaceAll(cwd.slice(-'project-XXXXXX'.length), '<project>')
    // Windows has a hash in place of the project's name.
    .replace(/(?<=claude\\\\)[0-9a-f]{16}\b/g, '<project>')
    .replace(/127\.0\.0\.1:\d+|duration_ms: \d+/g, '<varies>')
    // The wording around a subagent's report quotes its duration.
    .replace(/(?<="kind":"wording","length":)\d+/g, '0')
    .replace(ID, (found) => `<id ${ids.get(found) ?? ids.set(found, ids.size).get(found)}>`);
  return JSON.parse(json);
}

/** Settings files can't replace the credential under this, so we send no more settings than the official SDK. */
export const HOST_MANAGED = { CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST: '1' };
