import type { ChaincodeOptions } from './server.ts';

/** Reads the variables that Fabric's chaincode services go by. Fails with the name of a bad one. */
export function readSettings(env: NodeJS.ProcessEnv): Omit<ChaincodeOptions, 'log'> {
  function required(name: string, meaning: string): string {
    const value = env[name];
    if (!value) throw new Error(`Set ${name} to ${meaning}`);
    return value;
  }
  const id = required('CHAINCODE_ID', 'the id of the installed package');
  const address = required('CHAINCODE_SERVER_ADDRESS', 'the host:port to listen on');
  const clientCaFile = env.CHAINCODE_TLS_CLIENT_CA;
  // Half of the TLS settings must not mean none.
  if (!env.CHAINCODE_TLS_KEY && !env.CHAINCODE_TLS_CERT && !clientCaFile) return { id, address };
  const keyFile = required('CHAINCODE_TLS_KEY', "the path of the server's private key");
  const certFile = required('CHAINCODE_TLS_CERT', "the path of the server's certificate");
  return { id, address, tls: { keyFile, certFile, ...(clientCaFile && { clientCaFile }) } };
}
