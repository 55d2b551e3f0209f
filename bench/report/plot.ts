import { figure } from './table.ts';

const WIDTH = 720;
const HEIGHT = 220;
const MARGIN = 64;
const COLOURS = ['#0072b2', '#d55e00'];

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function svg(title: string, height: number, parts: string[]): string {
  const name = escapeHtml(title);
  return `<h2>${name}</h2>
<svg viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label="${name}">${parts.join('')}</svg>`;
}

function label(
  x: number,
  y: number,
  text: string,
  anchor = 'start',
  fill = 'currentColor',
): string {
  return `<text x="${x}" y="${y}" text-anchor="${anchor}" fill="${fill}">${escapeHtml(text)}</text>`;
}

/** One line for each series, with a value for each second. */
export function linePlot(title: string, series: Record<string, number[]>): string {
  const all = Object.values(series);
  const top = Math.max(1, ...all.flat());
  const seconds = Math.max(2, ...all.map((values) => values.length));
  const x = (index: number) => Math.round(MARGIN + (index * (WIDTH - MARGIN - 8)) / (seconds - 1));
  const y = (value: number) => Math.round(HEIGHT - 24 - (value * (HEIGHT - 52)) / top);
  const grid = [0, top / 2, top].flatMap((value) => [
    `<path d="M${MARGIN} ${y(value)}H${WIDTH}" stroke="#8885"/>`,
    label(MARGIN - 8, y(value) + 4, figure(value), 'end'),
  ]);
  const lines = Object.entries(series).flatMap(([name, values], position) => {
    const colour = COLOURS[position % COLOURS.length];
    const points = values.map((value, index) => `${x(index)},${y(value)}`).join(' ');
    return [
      `<polyline points="${points}" fill="none" stroke="${colour}" stroke-width="2"/>`,
      label(MARGIN + position * 110, 14, name, 'start', colour),
    ];
  });
  const axis = [label(MARGIN, HEIGHT - 4, '1 s'), label(WIDTH, HEIGHT - 4, `${seconds} s`, 'end')];
  return svg(title, HEIGHT, [...grid, ...lines, ...axis]);
}

export function barPlot(title: string, bars: [string, number][]): string {
  if (bars.length === 0) return '';
  const longest = Math.max(Number.EPSILON, ...bars.map(([, value]) => value));
  const parts = bars.flatMap(([name, value], row) => {
    const width = Math.round((value * (WIDTH - 220)) / longest);
    return [
      label(142, row * 24 + 16, name, 'end'),
      `<rect x="150" y="${row * 24 + 3}" width="${width}" height="18" fill="${COLOURS[0]}"/>`,
      label(156 + width, row * 24 + 16, figure(value)),
    ];
  });
  return svg(title, bars.length * 24, parts);
}
