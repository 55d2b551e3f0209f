const sum = (by: string, expr: string): string =>
  by ? `sum by (${by}) (${expr})` : `sum(${expr})`;

/** Per second, over all processes. */
export function rate(series: string, by = ''): string {
  return sum(by, `rate(${series}[$__rate_interval])`);
}

/** Over the dashboard's whole time range. */
export function total(series: string): string {
  return `sum(increase(${series}[$__range]))`;
}

/** `filter` is written with its braces. */
export function mean(histogram: string, by = '', filter = ''): string {
  return `${rate(`${histogram}_sum${filter}`, by)} / ${rate(`${histogram}_count${filter}`, by)}`;
}

export function quantile(share: number, histogram: string, by: string): string {
  return `histogram_quantile(${share}, ${rate(`${histogram}_bucket`, `le, ${by}`)})`;
}
