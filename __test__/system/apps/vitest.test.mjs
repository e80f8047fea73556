import * as sdk from 'claude-agent-native';
import { mockModel } from 'claude-agent-native/testing';
import { z } from 'zod';
import mainJob from './main-job.cjs';

test('runs a query', async () => {
  expect(await mainJob({ ...sdk, mockModel, z })).toBe('The price is saved.');
}, 60_000);
