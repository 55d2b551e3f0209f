import { KeyObject, webcrypto } from 'node:crypto';
import tls from 'node:tls';
import * as x509 from '@peculiar/x509';
import { onTestFinished, vi } from 'vitest';

const P256 = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

/** For a server at 127.0.0.1, as PEM. */
export async function selfSigned(): Promise<{ certificate: string; key: string }> {
  const keys = await webcrypto.subtle.generateKey(P256, true, ['sign', 'verify']);
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    name: 'CN=test',
    keys,
    signingAlgorithm: P256,
    notBefore: new Date(Date.now() - 60_000),
    extensions: [new x509.SubjectAlternativeNameExtension([{ type: 'ip', value: '127.0.0.1' }])],
  });
  const key = KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' });
  return { certificate: certificate.toString('pem'), key: key.toString() };
}

/** Until the test ends, stands in for `NODE_EXTRA_CA_CERTS`, which Node reads only at its start. */
export function trust(ca: string): void {
  const create = tls.createSecureContext;
  const spy = vi.spyOn(tls, 'createSecureContext');
  spy.mockImplementation((options) => create({ ...options, ca }));
  onTestFinished(() => spy.mockRestore());
}
