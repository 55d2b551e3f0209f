# What every orderer shares. Its addresses and paths come as ORDERER_* variables, from
# cli/stack/fabric/node-settings.ts. An orderer reads a variable only for a key that is named here.
General:
  ListenAddress: 127.0.0.1
  ListenPort:
  LocalMSPID: OrdererMSP
  LocalMSPDir:
  BootstrapMethod: none
  TLS: { Enabled: true, Certificate: null, PrivateKey: null, RootCAs: null }
  Keepalive: { ServerMinInterval: 1s, ServerInterval: 7200s, ServerTimeout: 20s }
  # Fabric's own limit is two minutes, which would keep a restarted orderer out for as long.
  Backoff: { BaseDelay: 500ms, Multiplier: 1.6, MaxDelay: 3s }
  BCCSP:
    Default: SW
    SW: { Hash: SHA2, Security: 256 }

FileLedger:
  Location:

Consensus:
  WALDir:
  SnapDir:

ChannelParticipation:
  Enabled: true
  MaxRequestBodySize: 1 MB

Admin:
  ListenAddress:
  TLS:
    Enabled: true
    ClientAuthRequired: true
    Certificate:
    PrivateKey:
    ClientRootCAs:

Operations:
  ListenAddress:

Metrics:
  Provider: prometheus
