import { z } from 'zod';
import { keyIdOf, readPublicKey } from '../../chaincode/contract/signature.ts';
import { parseBody } from '../../chaincode/domain/parse-body.ts';
import { type Body, unitCode, userId } from '../../chaincode/domain/shapes.ts';
import { KEY_KINDS } from '../../chaincode/domain/signing-keys.ts';
import { keyConfirmationInput, keyId, keyLabel } from '../../chaincode/domain/signing-shapes.ts';
import { unitSubject, userSubject } from '../../chaincode/domain/subjects.ts';
import { receiptShape } from '../../platform/events/receipt.ts';
import { checkNotLastKey } from '../directory/second-person.ts';
import { type Call, KIB, type Route, route } from '../http/route.ts';
import { invalid } from '../http/validation.ts';
import { bodyOf, write, writing } from '../intake/write.ts';
import type { WriteContext } from '../intake/write-context.ts';
import { challengeRoute } from './challenge-route.ts';
import { passkeyShape, readPasskey } from './passkey.ts';

const tag = 'Signing';

export function signingRoutes(context: WriteContext): Route[] {
  return [challengeRoute(context), ...keyRoutes(context), ...ruleRoutes(context)];
}

function keyRoutes(context: WriteContext): Route[] {
  const enrolling = {
    ...writing('enrolKey', receiptShape.extend({ keyId: z.string() })),
    method: 'post',
    tag,
    description:
      "A unit's first key counts at once, unless it has a rule. Others await confirming.",
  } as const;
  const params = z.object({ id: userId, keyId });

  function enrol(call: Call, key: Body<'enrolKey'>, pointer: string) {
    if (!readPublicKey(key.publicKey)) throw invalid([{ pointer, detail: KEY_KINDS }]);
    const request = { subject: userSubject(call.caller.user.id), body: parseBody('enrolKey', key) };
    const extras = async () => ({ keyId: keyIdOf(key.publicKey) });
    return write(context, call, { action: 'enrolKey', ...request }, extras);
  }

  return [
    route({
      ...enrolling,
      path: '/v1/passkeys',
      operationId: 'enrolPasskey',
      summary: 'Enrol a passkey of your own',
      body: { json: passkeyShape, limit: 64 * KIB },
      handle: async (call) =>
        enrol(call, { label: call.body.label, ...(await readPasskey(call.body)) }, '/credential'),
    }),
    route({
      ...enrolling,
      path: '/v1/signing-keys',
      operationId: 'enrolSigningKey',
      summary: "Enrol the public key of a program's key pair",
      body: {
        json: z.strictObject({
          label: keyLabel,
          publicKey: z.string().max(4096).describe(`As PEM. ${KEY_KINDS}.`),
        }),
      },
      handle(call) {
        const { label, publicKey } = call.body;
        return enrol(call, { label, publicKey: fromPem(publicKey) }, '/publicKey');
      },
    }),
    route({
      ...writing('confirmKey'),
      method: 'post',
      path: '/v1/users/{id}/signing-keys/{keyId}/confirm',
      operationId: 'confirmSigningKey',
      summary: "Confirm that a key is its owner's, so that it counts for a unit",
      tag,
      params,
      body: { json: keyConfirmationInput.omit({ keyId: true }) },
      handle(call) {
        const body = { ...call.body, keyId: call.params.keyId };
        const subject = userSubject(call.params.id);
        return write(context, call, { action: 'confirmKey', subject, body });
      },
    }),
    route({
      ...writing('removeKey'),
      method: 'delete',
      path: '/v1/users/{id}/signing-keys/{keyId}',
      operationId: 'removeSigningKey',
      summary: 'Remove a key or passkey of your own, or as an admin of its owner',
      tag,
      access: 'user',
      params,
      async handle(call) {
        const { id, keyId } = call.params;
        checkNotLastKey(await context.directory.current(), id, keyId);
        const request = { subject: userSubject(id), body: { keyId } };
        return write(context, call, { action: 'removeKey', ...request });
      },
    }),
  ];
}

/** Nothing for any other text, so a private key that is sent by mistake goes no further. */
function fromPem(pem: string): string {
  const base64 = /^-----BEGIN PUBLIC KEY-----([^-]+)-----END PUBLIC KEY-----$/.exec(pem.trim());
  return Buffer.from(base64?.[1] ?? '', 'base64').toString('base64url');
}

function ruleRoutes(context: WriteContext): Route[] {
  const path = '/v1/units/{code}/rule-change';
  const step = <A extends 'askRuleChange' | 'confirmRuleChange' | 'dropRuleChange'>(action: A) => ({
    ...writing(action),
    operationId: action,
    tag,
    params: z.object({ code: unitCode }),
    handle: (call: Call<{ code: string }>) =>
      write(context, call, { action, subject: unitSubject(call.params.code), body: call.body }),
  });
  return [
    route({
      ...step('askRuleChange'),
      method: 'post',
      path,
      summary: "Ask to raise or lift a unit's signedApprovalsAbove",
      description: 'Nothing changes until a second person confirms. It replaces an open request.',
      body: bodyOf('askRuleChange'),
    }),
    route({
      ...step('confirmRuleChange'),
      method: 'post',
      path: `${path}/confirm`,
      summary: 'Confirm that request, as the second person',
      body: bodyOf('confirmRuleChange'),
    }),
    route({
      ...step('dropRuleChange'),
      method: 'delete',
      path,
      summary: 'Withdraw or decline that request',
    }),
  ];
}
