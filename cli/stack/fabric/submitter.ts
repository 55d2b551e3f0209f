import { createPrivateKey, KeyObject, webcrypto } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as x509 from '@peculiar/x509';
import { writeAtomically } from '../files.ts';
import { type Network, type Organisation, organisationFolder, userFolder } from './network.ts';

/** Where Fabric CA puts an identity's attributes, and where chaincode looks for them. */
const ATTRIBUTES_OID = '1.2.3.4.5.6.7.8.1';
const ATTRIBUTES = { attrs: { 'counterfoil.submitter': 'true' } };
const P256 = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

/** The paths of an identity's PEM files. */
export interface Credentials {
  certificate: string;
  key: string;
}

/** `user` is `Submitter`, `Admin`, or `User1`, a plain client that may not write. */
export function credentialsOf(
  network: Network,
  organisation: Organisation,
  user: string,
): Credentials {
  const msp = join(userFolder(network, organisation, user), 'msp');
  return {
    certificate: join(msp, 'signcerts', `${user}@${organisation.name}-cert.pem`),
    key: join(msp, 'keystore', 'priv_sk'),
  };
}

/** cryptogen cannot add attributes, so this signs the submitter's certificate with its CA's key. */
export async function issueSubmitter(network: Network, organisation: Organisation): Promise<void> {
  const paths = credentialsOf(network, organisation, 'Submitter');
  if (existsSync(paths.certificate)) return;

  const caFile = (name: string) =>
    readFileSync(join(organisationFolder(network, organisation), 'ca', name), 'utf8');
  const ca = new x509.X509Certificate(caFile(`ca.${organisation.name}-cert.pem`));
  const caKey = createPrivateKey(caFile('priv_sk')).export({ type: 'pkcs8', format: 'der' });
  const caKeyId = ca.getExtension(x509.SubjectKeyIdentifierExtension)?.keyId;
  const keys = await webcrypto.subtle.generateKey(P256, true, ['sign', 'verify']);

  const certificate = await x509.X509CertificateGenerator.create({
    subject: [{ OU: ['client'] }, { CN: [`Submitter@${organisation.name}`] }],
    issuer: ca.subjectName,
    notBefore: ca.notBefore,
    notAfter: ca.notAfter,
    publicKey: keys.publicKey,
    signingKey: await webcrypto.subtle.importKey('pkcs8', caKey, P256, false, ['sign']),
    signingAlgorithm: P256,
    extensions: [
      new x509.BasicConstraintsExtension(false, undefined, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
      ...(caKeyId ? [new x509.AuthorityKeyIdentifierExtension(caKeyId)] : []),
      new x509.Extension(ATTRIBUTES_OID, false, Buffer.from(JSON.stringify(ATTRIBUTES))),
    ],
  });
  const key = KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' });
  writeAtomically(paths.key, key.toString(), 0o600);
  writeAtomically(paths.certificate, `${certificate.toString('pem')}\n`);
}
