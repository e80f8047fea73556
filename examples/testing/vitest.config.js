export default {
  test: { include: ['vitest.test.ts'], server: { deps: { external: [/\/(dist|entry)\//] } } },
};
