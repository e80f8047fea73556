// Serves the script in its argument for query.rs. It prints the CLI's path and environment, and at the end of its
// input all that the model was sent.
import { createRequire } from 'node:module';
import { text } from 'node:stream/consumers';
import { mockModel } from 'claude-agent-native/testing';

const model = await mockModel(JSON.parse(process.argv[2]));
const file = process.platform === 'win32' ? 'claude.exe' : 'claude';
const name = `@anthropic-ai/claude-agent-sdk-${process.platform}-${process.arch}/${file}`;
console.log(JSON.stringify({ cli: createRequire(import.meta.url).resolve(name), env: model.env }));
await text(process.stdin);
console.log(JSON.stringify(model.requests.map(({ body }) => body)));
await model.close();
