import type { z } from 'zod';
import type { Agreement } from '../../chaincode/domain/agreement.ts';
import type { agreementShape } from './shapes.ts';

/** The paper's flat model, which can be sent back as the body of an update. */
export function present(agreement: Agreement): z.output<typeof agreementShape> {
  const { id, terms, status, version, revision, proposal, reversal, statuses } = agreement;
  return {
    _id: id,
    ...terms,
    status,
    version,
    revision,
    proposal: proposal && {
      ...proposal,
      revision,
      terms: proposal.terms ?? terms,
      approvedBy: proposal.seats.flatMap((seat) => seat.filledBy ?? []),
      awaiting: proposal.seats.filter((seat) => !seat.filledBy),
    },
    reversal,
    statuses,
  };
}
