import { test } from 'vitest';
import { checkExample, examples } from '../support/examples.js';

test.each(examples.filter((example) => example.system))(
  'the example $name prints what it should',
  checkExample,
);
