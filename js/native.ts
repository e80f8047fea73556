import type * as Binding from './generated/binding.js';

/** The Rust core. */
export const native: typeof Binding = require(`../native/claude-agent-native.${process.platform}-${process.arch}-gnu.node`);
