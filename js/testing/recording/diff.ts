const MAX_LINES = 5;
const WIDTH = 160;

/** The first few lines that only one side has, each cut down to the place where they part. */
export function diff(before: string[], after: string[]): string {
  const start = commonLength(before, after);
  const end = commonLength(before.slice(start).reverse(), after.slice(start).reverse());
  const [old = [], now = []] = [before, after].map((lines) => lines.slice(start, lines.length - end));
  let [removed, added] = [without(old, now), without(now, old)];
  // The same lines, in another order.
  if (removed.length + added.length === 0) [removed, added] = [old, now];
  return [...show('-', removed, added), ...show('+', added, removed)].join('\n');
}

function commonLength(a: ArrayLike<string>, b: ArrayLike<string>): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function without(lines: string[], others: string[]): string[] {
  const dropped = new Set(others);
  return lines.filter((line) => !dropped.has(line));
}

function show(sign: string, lines: string[], others: string[]): string[] {
  const shown = lines.slice(0, MAX_LINES).map((line, index) => {
    const from = line.length > WIDTH ? Math.max(0, commonLength(line, others[index] ?? '') - WIDTH / 2) : 0;
    return `${sign} ${from > 0 ? '…' : ''}${line.slice(from, from + WIDTH)}${line.length > from + WIDTH ? '…' : ''}`;
  });
  return lines.length > MAX_LINES ? [...shown, `${sign} (${lines.length - MAX_LINES} more lines)`] : shown;
}
