import {
  BigValueColorMode,
  ReduceDataOptionsBuilder,
} from '@grafana/grafana-foundation-sdk/common';
import {
  type Dashboard,
  DashboardBuilder,
  DashboardCursorSync,
  DashboardLinkBuilder,
  DashboardLinkType,
  DatasourceVariableBuilder,
  RowBuilder,
} from '@grafana/grafana-foundation-sdk/dashboard';
import { DataqueryBuilder } from '@grafana/grafana-foundation-sdk/prometheus';
import { PanelBuilder as StatBuilder } from '@grafana/grafana-foundation-sdk/stat';
import { PanelBuilder as GraphBuilder } from '@grafana/grafana-foundation-sdk/timeseries';

export interface Panel {
  title: string;
  about: string;
  unit: 's' | 'ops' | 'short' | 'percentunit' | 'bytes';
  /** PromQL, by legend. */
  queries: Record<string, string>;
}

export interface Row {
  title: string;
  /** Each panel is one number, not a graph. */
  isFigures?: boolean;
  /** They share the row's width, so give 1, 2, 3, 4 or 6. */
  panels: Panel[];
}

const GRID_WIDTH = 24;
const TAG = 'counterfoil';
const SOURCE = { type: 'prometheus', uid: '$datasource' };

function draw({ title, about, unit, queries }: Panel, { isFigures, panels }: Row, id: number) {
  const targets = Object.entries(queries).map(([legend, expr], index) => {
    const query = new DataqueryBuilder().refId(String.fromCharCode(65 + index)).expr(expr);
    return (isFigures ? query.instant() : query.range()).legendFormat(legend);
  });
  const panel = isFigures
    ? new StatBuilder()
        .height(4)
        .decimals(0)
        .colorMode(BigValueColorMode.None)
        .reduceOptions(new ReduceDataOptionsBuilder().calcs(['lastNotNull']))
    : new GraphBuilder().height(8).min(0).fillOpacity(10);
  panel.id(id).title(title).description(about).unit(unit).datasource(SOURCE).targets(targets);
  return panel.span(GRID_WIDTH / panels.length);
}

export function board(name: string, since: string, rows: Row[]): Dashboard {
  const others = new DashboardLinkBuilder('Counterfoil').type(DashboardLinkType.Dashboards);
  const builder = new DashboardBuilder(`Counterfoil: ${name}`)
    .uid(`counterfoil-${name.toLowerCase()}`)
    .tags([TAG])
    .time({ from: `now-${since}`, to: 'now' })
    .refresh('30s')
    .tooltip(DashboardCursorSync.Crosshair)
    .link(others.tags([TAG]))
    .withVariable(new DatasourceVariableBuilder('datasource').label('Source').type('prometheus'));
  let id = 0;
  for (const row of rows) {
    builder.withRow(new RowBuilder(row.title).id(++id));
    for (const panel of row.panels) builder.withPanel(draw(panel, row, ++id));
  }
  return builder.build();
}
