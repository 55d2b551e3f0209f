import { z } from 'zod';
import { LOG_LEVELS } from '../../platform/telemetry/log.ts';
import { address, flag, list, oneOf, port, readableFile, wholeNumber } from './kinds.ts';

const PROCESS = {
  DATA_DIR: z.string().default('.counterfoil'),
  HOST: z.string().default('127.0.0.1'),
  OPS_PORT: port.optional(),
  LOG_LEVEL: oneOf(LOG_LEVELS).default('info'),
};

const GATEWAY = {
  PORT: port.default(8080),
  MAX_BACKLOG: wholeNumber(1, 100_000_000).default(200_000),
  RATE_LIMIT: wholeNumber(0, 100_000_000).default(20_000),
  ID_ORDER: oneOf(['time', 'random']).default('time'),
  TRUST_PROXY: wholeNumber(0, 10).default(0),
  JOURNAL_RECEIVABLE: z.string().default('Intercompany receivable'),
  JOURNAL_PAYABLE: z.string().default('Intercompany payable'),
  JOURNAL_INCOME: z.string().default('Recharge income'),
  JOURNAL_EXPENSE: z.string().default('Recharge expense'),
};

const CONSUMER = {
  BATCH_SIZE: wholeNumber(1, 5_000).default(500),
  BATCH_BYTES: wholeNumber(1024, 16 * 2 ** 20).default(2 ** 20),
  IN_FLIGHT: wholeNumber(1, 2_000).optional(),
  SETTLE_TIMEOUT_MS: wholeNumber(100, 600_000).default(10_000),
};

const QUEUE = {
  KAFKA_BROKERS: list
    .refine(
      (brokers) =>
        brokers.length > 0 && brokers.every((broker) => /^[^\s/]+:\d{1,5}$/.test(broker)),
      'must be host:port pairs with commas between',
    )
    .optional(),
  KAFKA_TOPIC: z
    .string()
    .regex(/^[\w.-]{1,200}$/, 'must be letters, digits, dots, dashes and underscores')
    .default('counterfoil.requests'),
  KAFKA_PARTITIONS: wholeNumber(1, 1_000).default(4),
  KAFKA_TLS: flag.default(false),
  KAFKA_CA: readableFile.optional(),
  KAFKA_CERT: readableFile.optional(),
  KAFKA_KEY: readableFile.optional(),
  KAFKA_SASL_MECHANISM: oneOf(['plain', 'scram-sha-256', 'scram-sha-512']).default('scram-sha-512'),
  KAFKA_USERNAME: z.string().optional(),
  KAFKA_PASSWORD: z.string().optional(),
};

const LEDGER = {
  FABRIC_PROFILE: readableFile.optional(),
  FABRIC_BIN: z.string().optional(),
  FABRIC_CLIENT: oneOf(['network', 'gateway']).default('network'),
  FABRIC_TIMEOUT_MS: wholeNumber(100, 600_000).default(10_000),
  SIGNER: oneOf(['native', 'sdk']).default('native'),
  COMMIT_STRATEGY: oneOf([
    'none',
    'any-in-organisation',
    'all-in-organisation',
    'any-in-network',
    'all-in-network',
  ]).default('none'),
  LEDGER_FORMAT: oneOf(['1', '2']).default('2'),
  EMBEDDED_MSP_IDS: list.default(['Org1MSP', 'Org2MSP']),
};

const STORE = {
  DATABASE_URL: address('postgres', 'postgresql').optional(),
  DATABASE_LISTEN_URL: address('postgres', 'postgresql').optional(),
  DATABASE_PASSWORD: z.string().optional(),
  DATABASE_CA: readableFile.optional(),
};

export const PIPELINE = { ...PROCESS, ...GATEWAY, ...CONSUMER, ...QUEUE, ...LEDGER, ...STORE };
