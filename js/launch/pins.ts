import type { SDKControlGetSettingsResponse, Settings } from '../../index.js';

/** Takes out the variables that the launch added to the inline settings: apps show and log their settings. */
export function withoutPins(
  answer: SDKControlGetSettingsResponse,
  pinned: string[],
): SDKControlGetSettingsResponse {
  if (pinned.length === 0) return answer;
  const strip = ({ env = {}, apiKeyHelper, ...rest }: Settings): Settings => {
    const own = Object.entries(env).filter(([name]) => !pinned.includes(name));
    return {
      ...rest,
      ...(own.length > 0 && { env: Object.fromEntries(own) }),
      ...(apiKeyHelper && { apiKeyHelper }),
    };
  };
  const sources = answer.sources
    .map((entry) => (entry.source === 'flagSettings' ? { ...entry, settings: strip(entry.settings) } : entry))
    .filter(({ settings }) => Object.keys(settings).length > 0);
  return { ...answer, effective: strip(answer.effective), sources };
}
