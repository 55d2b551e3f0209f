import type { z } from 'zod';
import type { AgreementVersion } from '../../chaincode/contract/interface.ts';
import type { Agreement, TrailEntry } from '../../chaincode/domain/agreement.ts';
import { pointerTo } from '../http/validation.ts';
import { present } from './presentation.ts';
import type { versionShape } from './shapes.ts';

type Version = z.output<typeof versionShape>;
type Difference = Version['change']['fields'][number];

/** One version in full, with what it changed and who did it. */
export function presentVersion(
  { agreement, ...place }: AgreementVersion,
  before: Agreement | undefined,
): Version {
  const { statuses, terms, proposal } = agreement;
  const entry = statuses.at(-1) as TrailEntry;
  const { action } = entry;
  return {
    ...present(agreement),
    ...place,
    change: {
      action,
      ...deedOf(entry),
      fields: before ? differences(substanceOf(before), substanceOf(agreement)) : [],
      proposed: action === 'amend' ? differences(terms, proposal?.terms) : undefined,
      approvals: action === 'approve' ? latestApprovals(statuses).map(deedOf) : undefined,
    },
  };
}

function substanceOf({ status, terms, reversal }: Agreement): object {
  return { status, ...terms, reversal };
}

function deedOf({ initiator, onBehalfOf, creationDate }: TrailEntry) {
  return { by: initiator, onBehalfOf, at: creationDate };
}

/** While a proposal is open, only approvals and a dispute can follow the action that opened it. */
function latestApprovals(trail: TrailEntry[]): TrailEntry[] {
  const opened = trail.findLastIndex(({ action }) => action !== 'approve' && action !== 'dispute');
  return trail.slice(opened + 1).filter(({ action }) => action === 'approve');
}

function differences(before: unknown, after: unknown, path: string[] = []): Difference[] {
  if (!isCompound(before) || !isCompound(after)) {
    return before === after ? [] : [{ pointer: pointerTo(path), before, after }];
  }
  const [was, is] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...was.keys(), ...is.keys()])].flatMap((key) =>
    differences(was.get(key), is.get(key), [...path, key]),
  );
}

function isCompound(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}
