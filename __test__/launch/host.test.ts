// What a launch takes from the app's process, and what it leaves alone.
import { readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { context, propagation, ROOT_CONTEXT } from '@opentelemetry/api';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempProject } from '../support/project.js';
import { capture } from './capture.js';

const envBeforeImport = { ...process.env };
const sdk = await import('claude-agent-native');

function stubEnv(name: string, value: string) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

test("the host's environment is copied, and never written", async () => {
  const { env } = await capture(sdk, { enableFileCheckpointing: true });
  expect(env).toMatchObject({ PATH: process.env.PATH, NoDefaultCurrentDirectoryInExePath: '1' });
  expect({ ...process.env }).toEqual(envBeforeImport);
});

test('the OpenTelemetry context replaces an inherited one, but not one in options.env', async () => {
  const key = Symbol('span');
  const active = ROOT_CONTEXT.setValue(key, 'current');
  context.setGlobalContextManager({ active: () => active, disable() {} } as any);
  propagation.setGlobalPropagator({
    inject(from, carrier, setter) {
      setter.set(carrier, 'traceparent', from.getValue(key) as string);
      setter.set(carrier, 'baggage', 'user=1');
    },
    extract: (from) => from,
    fields: () => [],
  });
  onTestFinished(() => [context, propagation].forEach((api) => api.disable()));
  stubEnv('TRACEPARENT', 'inherited');
  stubEnv('TRACESTATE', 'inherited');

  const inherited = (await capture(sdk, {})).env;
  expect([inherited.TRACEPARENT, inherited.TRACESTATE, inherited.BAGGAGE]).toEqual([
    'current',
    undefined,
    'user=1',
  ]);
  const given = (await capture(sdk, { env: { TRACEPARENT: 'given' } })).env;
  expect(given).toMatchObject({ TRACEPARENT: 'given', BAGGAGE: 'user=1' });
});

test('a spare waits in a private folder, which goes with it', async () => {
  const config = tempProject();
  const { cwd, end } = await capture(sdk, { env: { CLAUDE_CONFIG_DIR: config } }, 'prewarm');
  expect(dirname(cwd!)).toBe(join(config, 'spares'));
  if (process.platform !== 'win32') expect(statSync(cwd!).mode & 0o777).toBe(0o700);
  end();
  await expect.poll(() => readdirSync(join(config, 'spares')), { timeout: 20_000 }).toEqual([]);
});
