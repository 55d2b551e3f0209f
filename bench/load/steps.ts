import { readFileSync } from 'node:fs';
import type { AgreementAction } from '../../chaincode/domain/agreement.ts';
import { packagePath } from '../../platform/package-root.ts';
import type { Shape } from './load.ts';

export const MAKER = 'tech.maker';
const LOCAL_APPROVER = 'tech.approver';

/** One user's request on each agreement of an arrival. */
export interface Step {
  user: string;
  action: AgreementAction;
  /** JSON, built once for the whole run. */
  body: string;
}

interface Sample {
  foreignBURechargeDetails: { foreignBURecharge: { foreignBUApproverId: string }[] }[];
}

/** The sample agreement, with its lines repeated or dropped to make up `lines`. */
function sampleAgreement(lines: number | undefined): Sample {
  const sample: Sample = JSON.parse(readFileSync(packagePath('samples/agreement.json'), 'utf8'));
  if (lines === undefined) return sample;
  const recharges = sample.foreignBURechargeDetails.slice(0, lines);
  sample.foreignBURechargeDetails = recharges.map((recharge, position) => {
    const own = recharge.foreignBURecharge;
    const share = Math.ceil((lines - position) / recharges.length);
    const repeated = Array.from({ length: Math.ceil(share / own.length) }, () => own).flat();
    return { ...recharge, foreignBURecharge: repeated.slice(0, share) };
  });
  return sample;
}

/** The writes of one arrival, in order. A lifecycle runs from creation to an agreed close. */
export function stepsOf({ workload, lines }: Shape): Step[] {
  const agreement = sampleAgreement(lines);
  const create: Step = { user: MAKER, action: 'create', body: JSON.stringify(agreement) };
  if (workload !== 'lifecycle') return [create];

  const named = agreement.foreignBURechargeDetails.flatMap((recharge) =>
    recharge.foreignBURecharge.map((line) => line.foreignBUApproverId),
  );
  const proposal = (action: AgreementAction, revision: number): Step[] => [
    { user: MAKER, action, body: '{}' },
    ...[LOCAL_APPROVER, ...new Set(named)].map(
      (user): Step => ({ user, action: 'approve', body: JSON.stringify({ revision }) }),
    ),
  ];
  return [create, ...proposal('submit', 1), ...proposal('close', 2)];
}
