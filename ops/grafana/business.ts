import type { Dashboard } from '@grafana/grafana-foundation-sdk/dashboard';
import { board } from './board.ts';
import { rate, total } from './promql.ts';

const committed = (actions: string): string =>
  total(`counterfoil_request_outcomes_total{status="COMMITTED",action=~"${actions}"}`);

const perMinute = (series: string, by: string): string => `60 * ${rate(series, by)}`;

export const business: Dashboard = board('Business', '24h', [
  {
    title: 'In this time range',
    isFigures: true,
    panels: [
      {
        title: 'Agreements raised',
        about: 'Created by hand, by API or by import.',
        unit: 'short',
        queries: { 'Agreements raised': committed('create') },
      },
      {
        title: 'Approvals given',
        about: 'Each approver counts once for each proposal.',
        unit: 'short',
        queries: { 'Approvals given': committed('approve') },
      },
      {
        title: 'Proposals turned down',
        about: 'Rejected by an approver.',
        unit: 'short',
        queries: { 'Proposals turned down': committed('reject') },
      },
      {
        title: 'Disputes raised',
        about: 'Their amounts still count.',
        unit: 'short',
        queries: { 'Disputes raised': committed('dispute') },
      },
      {
        title: 'Changes proposed',
        about: 'Amendments and reversals.',
        unit: 'short',
        queries: { 'Changes proposed': committed('amend|reverse') },
      },
      {
        title: 'Periods closed',
        about: 'One for each unit and month.',
        unit: 'short',
        queries: { 'Periods closed': committed('closePeriod') },
      },
    ],
  },
  {
    title: 'Agreements, per minute',
    panels: [
      {
        title: 'Actions',
        about: 'Committed actions on agreements.',
        unit: 'short',
        queries: { '{{action}}': perMinute('counterfoil_agreement_actions_total', 'action') },
      },
      {
        title: 'Resulting status',
        about: 'Where those actions left their agreements.',
        unit: 'short',
        queries: { '{{status}}': perMinute('counterfoil_agreement_actions_total', 'status') },
      },
    ],
  },
  {
    title: 'Requests that the ledger rejected, per minute',
    panels: [
      {
        title: 'By reason',
        about: 'A rise in one code often points to one client or one import.',
        unit: 'short',
        queries: { '{{code}}': perMinute('counterfoil_rejections_total', 'code') },
      },
      {
        title: 'By action',
        about: 'What the senders were trying to do.',
        unit: 'short',
        queries: {
          '{{action}}': `${perMinute('counterfoil_request_outcomes_total{status="REJECTED"}', 'action')} > 0`,
        },
      },
    ],
  },
]);
