import { isAgreementAction } from '../../chaincode/domain/request.ts';
import type { Evidence, Recorded } from './evidence.fixture.ts';

type Kind = 'chain' | 'lost' | 'doubled' | 'order' | 'outcome' | 'receipt' | 'read' | 'event';

/** For each promise that was broken, the requests, agreements or blocks that show it. */
export type Findings = Partial<Record<Kind, string[]>>;

const EXAMPLES = 10;

const agrees = (told: any, { status, txId, blockNumber }: Recorded) =>
  told?.status === status && told.txId === txId && told.blockNumber === blockNumber;

/** Holds what clients were told against the blocks. Gives `{}` when every promise was kept. */
export function check(evidence: Evidence): Findings {
  const findings: Findings = {};
  const report = (kind: Kind, about: string) => {
    findings[kind] = [...(findings[kind] ?? []), about].slice(0, EXAMPLES);
  };
  for (const number of evidence.brokenBlocks) report('chain', `block ${number}`);

  const accepted = new Map(evidence.accepted.map((request) => [request.requestId, request]));
  const recorded = new Map<string, Recorded & { place: number }>();
  const effects = new Map<string, number>();
  for (const [place, outcome] of evidence.outcomes.entries()) {
    const { requestId, subject, action, status } = outcome;
    if (!isAgreementAction(action)) continue;
    // Clients repeat until they have a 202, so an outcome that none names is a second one.
    if (recorded.has(requestId) || !accepted.has(requestId)) report('doubled', requestId);
    else recorded.set(requestId, { ...outcome, place });
    if (status === 'COMMITTED') effects.set(subject, (effects.get(subject) ?? 0) + 1);
  }

  const keys = new Set<string>();
  const reached = new Map<string, number>();
  for (const { requestId, agreementId, key, expected } of accepted.values()) {
    if (keys.has(key)) report('doubled', key);
    keys.add(key);
    const outcome = recorded.get(requestId);
    if (!outcome) {
      report('lost', key);
      continue;
    }
    if (outcome.place < (reached.get(agreementId) ?? 0)) report('order', key);
    reached.set(agreementId, outcome.place);
    if (outcome.status !== expected) report('outcome', `${key}: ${outcome.error?.detail}`);
    if (!agrees(evidence.receipts.get(requestId), outcome)) report('receipt', key);
  }

  for (const id of new Set([...evidence.versions.keys(), ...evidence.agreements.keys()])) {
    const versions = evidence.versions.get(id) ?? [];
    const isOneEach = versions.every(({ version }, i) => version === i + 1);
    if (!isOneEach || versions.length !== (effects.get(id) ?? 0)) report('doubled', id);
    const [read, written] = [evidence.agreements.get(id), versions.at(-1)];
    if (read?.version !== written?.version || read?.status !== written?.status) report('read', id);
  }

  for (const [user, events] of evidence.events) {
    const heard = new Set<string>();
    let place = -1;
    for (const data of events.filter(({ agreementId }) => agreementId)) {
      const outcome = recorded.get(data.requestId);
      if (!outcome || outcome.place <= place || !agrees(data, outcome)) {
        report('event', `${user} heard ${data.requestId} wrongly, twice or out of order`);
      }
      place = outcome?.place ?? place;
      heard.add(data.requestId);
    }
    for (const { requestId, user: sender } of recorded.values()) {
      if (sender === user && !heard.has(requestId)) report('event', `${user} missed ${requestId}`);
    }
  }
  return findings;
}
