import { expect, test } from 'vitest';
import { toCsv } from './chartData.ts';

test('a formula stays text in CSV, and numbers stay numbers', () => {
  expect(
    toCsv({
      columns: ['=A1', 'b'],
      rows: [
        ['@SUM(1,2)', -3],
        ['+x', 'say "hi"'],
      ],
    }),
  ).toBe(`'=A1,b\n"'@SUM(1,2)",-3\n'+x,"say ""hi"""`);
});
