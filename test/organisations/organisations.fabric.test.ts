import { afterAll, beforeAll, describe } from 'vitest';
import { authorityRequirement } from '../../cli/stack/fabric/requirement.ts';
import { findPrograms } from '../../cli/stack/programs.ts';
import { startStack } from '../support/stack.ts';
import { chaincodeTests } from './chaincode.fixture.ts';
import { deploymentTests } from './deployments.fixture.ts';
import { identityTests } from './identities.fixture.ts';
import { type Sides, sideOf } from './sides.fixture.ts';

function hasFabricCa(): boolean {
  try {
    findPrograms([authorityRequirement(process.env)]);
    return true;
  } catch {
    return false;
  }
}

describe.runIf(hasFabricCa())('two organisations (needs fabric-ca-server)', () => {
  let sides: Sides;

  beforeAll(async () => {
    const stack = await startStack({ flags: ['--ca', '--per-organisation'] });
    sides = { stack, one: sideOf(stack, 0), two: sideOf(stack, 1) };
  });
  afterAll(() => sides?.stack.stop());

  describe('through their gateways', () => deploymentTests(() => sides));
  describe('calling the chaincode directly', () => chaincodeTests(() => sides));
  // Last, because these replace a submitter.
  describe('with their CAs', () => identityTests(() => sides));
});
