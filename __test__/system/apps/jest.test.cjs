const sdk = require('claude-agent-native');
const { mockModel } = require('claude-agent-native/testing');
const { z } = require('zod');
const mainJob = require('./main-job.cjs');

test('runs a query', async () => {
  expect(await mainJob({ ...sdk, mockModel, z })).toBe('The price is saved.');
}, 60_000);
