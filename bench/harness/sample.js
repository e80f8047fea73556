// The measured process: takes one sample of one workload, and prints it.
const { suite, name, contender, input } = JSON.parse(process.argv[2]);
const packages = { ours: 'claude-agent-native', official: '@anthropic-ai/claude-agent-sdk' };

const start = process.hrtime.bigint();
const sdk = contender in packages ? await import(packages[contender]) : undefined;
const importMs = Number(process.hrtime.bigint() - start) / 1e6;

const { workloads } = await import(`../suites/${suite}.js`);
const workload = workloads.find((candidate) => candidate.name === name);
console.log(JSON.stringify(await workload.measure({ contender, sdk, importMs, input })));
