const [WIDTH, LEFT, RIGHT, TOP] = [860, 400, 50, 64];
const [BAR, GAP] = [12, 10];
const COLOURS = ['#0b6bcb', '#e08a1e', '#3f9142'];

function text(x, y, content, attributes = '') {
  return `<text x="${x}" y="${y}" ${attributes}>${content.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</text>`;
}

/** A bar chart as SVG. Each of `bars` has a `label`, and one of its `ratios` for each of `series`. */
export function drawChart(bars, series) {
  const largest = Math.max(1, ...bars.flatMap((bar) => bar.ratios));
  const length = (ratio) => Math.round((ratio / largest) * (WIDTH - LEFT - RIGHT));
  const pitch = series.length * BAR + GAP;
  const bottom = TOP + bars.length * pitch;
  const bar = (x, y, width, index) =>
    `<rect x="${x}" y="${y}" width="${width}" height="${BAR - 1}" fill="${COLOURS[index % COLOURS.length]}"/>`;

  const legend = series.flatMap((name, index) => [
    bar(LEFT + index * 90, 38, BAR, index),
    text(LEFT + index * 90 + 17, 48, name),
  ]);
  const groups = bars.flatMap(({ label, ratios }, row) => [
    text(LEFT - 8, TOP + row * pitch + (series.length * BAR) / 2 + 4, label, 'text-anchor="end"'),
    ...ratios.flatMap((ratio, index) => {
      const y = TOP + row * pitch + index * BAR;
      return [
        bar(LEFT, y, length(ratio), index),
        text(LEFT + length(ratio) + 4, y + 10, `${ratio.toFixed(1)}×`, 'font-size="11"'),
      ];
    }),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 28}" font-family="sans-serif" font-size="12" fill="#1f2328">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(LEFT, 24, 'Times better than the official SDK', 'font-size="15" font-weight="bold"'),
    ...legend,
    ...groups,
    `<path d="M${LEFT + length(1)} ${TOP - 6}V${bottom}" stroke="#1f2328" stroke-dasharray="3"/>`,
    text(LEFT + length(1), bottom + 16, '1× (the official SDK)', 'text-anchor="middle"'),
    '</svg>\n',
  ].join('\n');
}
