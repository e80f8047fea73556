import { total } from './src/cart.js';

const cents = total([{ cents: 250, quantity: 3 }]);
console.log(cents === 750 ? 'Check passed' : `Check failed: expected 750, got ${cents}`);
process.exitCode = cents === 750 ? 0 : 1;
