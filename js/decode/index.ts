export { type NativeBatch, TapeReader } from './tape.js';
