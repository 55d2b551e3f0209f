import kafkajs, { type Admin, type ITopicConfig, type Kafka } from 'kafkajs';
import { pause } from '../../../async/pause.ts';
import { Connection } from './connection.ts';

const MIB = 2 ** 20;
const LEADER_TRIES = 50;

/** Nothing expires, however long Fabric is down. `trim` removes what is settled. */
function keptForEver(topic: string, numPartitions: number, maxBytes: number): ITopicConfig {
  const settings = {
    'cleanup.policy': 'delete',
    'retention.ms': -1,
    'retention.bytes': -1,
    // Disk is freed a whole segment at a time.
    'segment.bytes': 128 * MIB,
    'max.message.bytes': maxBytes,
  };
  return {
    topic,
    numPartitions,
    replicationFactor: -1,
    configEntries: Object.entries(settings).map(([name, value]) => ({ name, value: `${value}` })),
  };
}

/** A new topic is listed a moment before its partitions have leaders to answer for them. */
async function offsetsOnceLed(admin: Admin, topic: string): ReturnType<Admin['fetchTopicOffsets']> {
  for (let tries = 1; ; tries++) {
    try {
      return await admin.fetchTopicOffsets(topic);
    } catch (error) {
      const cause = (error as Error).cause ?? error;
      const isPassing = cause instanceof kafkajs.KafkaJSProtocolError && cause.retriable;
      if (!isPassing || tries === LEADER_TRIES) throw error;
      await pause(100);
    }
  }
}

/** The topic of requests, the topic of dead letters, and the group that reads the first. */
export class Topics {
  readonly dead: string;
  readonly group: string;
  readonly #admin: Connection<Admin>;

  constructor(
    kafka: Kafka,
    readonly requests: string,
    readonly partitions: number,
  ) {
    this.dead = `${requests}.dead`;
    this.group = requests;
    this.#admin = new Connection(() => kafka.admin());
  }

  /** Asks first, so that an account without the right to create topics can use existing ones. */
  ensure(): Promise<void> {
    return this.#admin.use('Finding the Kafka topics', async (admin) => {
      const existing = await admin.listTopics();
      const topics = [
        keptForEver(this.requests, this.partitions, 4 * MIB),
        // Bytes that are not UTF-8 grow threefold on their way here.
        keptForEver(this.dead, 1, 16 * MIB),
      ].filter(({ topic }) => !existing.includes(topic));
      if (topics.length === 0) return;
      await admin.createTopics({ topics, waitForLeaders: false });
      for (const { topic } of topics) await offsetsOnceLed(admin, topic);
    });
  }

  hasConsumer(): Promise<boolean> {
    return this.#admin.use('Describing the consumer group', async (admin) => {
      const { groups } = await admin.describeGroups([this.group]);
      return groups.some(({ members }) => members.length > 0);
    });
  }

  /** For each partition that holds anything, the offset after its last message. */
  async ends(topic: string): Promise<Map<number, number>> {
    const partitions = await this.#admin.use('Reading offsets', (admin) =>
      offsetsOnceLed(admin, topic),
    );
    const filled = partitions.filter(({ low, high }) => low !== high);
    return new Map(filled.map(({ partition, high }) => [partition, Number(high)]));
  }

  /** Deletes the requests before each of these offsets. */
  trim(partitions: { partition: number; offset: string }[]): Promise<void> {
    return this.#admin.use('Trimming the topic', (admin) =>
      admin.deleteTopicRecords({ topic: this.requests, partitions }),
    );
  }

  close(): Promise<void> {
    return this.#admin.close();
  }
}
