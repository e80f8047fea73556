const sdk = require('claude-agent-native');
const { mockModel } = require('claude-agent-native/testing');
const { z } = require('zod');
const mainJob = require('./main-job.cjs');

mainJob({ ...sdk, mockModel, z }).then(console.log);
