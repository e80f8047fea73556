import { createSdkMcpServer, query, tool } from 'claude-agent-native';
import { mockModel } from 'claude-agent-native/testing';
import { z } from 'zod';
import mainJob from './main-job.cjs';

mainJob({ createSdkMcpServer, query, tool, mockModel, z }).then(console.log);
