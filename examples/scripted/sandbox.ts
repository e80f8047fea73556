import type { ScriptedExample } from '../../scripts/example.js';

const copyHome = 'cp src/cart.js ~/cart.bak';

export default {
  script: [
    [
      { tool: 'Bash', input: { command: 'cp src/cart.js cart.bak && echo copied' } },
      { tool: 'Bash', input: { command: copyHome } },
      { tool: 'Bash', input: { command: copyHome, dangerouslyDisableSandbox: true } },
    ],
    ({ toolResults: [here, home, unconfined] }) =>
      `Here: ${here.text}\nAt home: ${home.text}\nWithout the sandbox: ${unconfined.text}`,
  ],
  prints: [
    `Refused leaving the sandbox for: ${copyHome}`,
    'Here: copied',
    /Read-only file system|Operation not permitted/,
    'Without the sandbox: Stay inside the sandbox',
  ],
  system: true,
} satisfies ScriptedExample;
