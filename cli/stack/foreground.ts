import { once } from 'node:events';
import { resolve } from 'node:path';
import { loadSettings } from '../settings/settings.ts';
import { demoWelcome } from '../welcome.ts';
import { descriptionPath } from './description.ts';
import { type Flags, readFlags } from './flags.ts';
import { settleOptions } from './options.ts';
import { startStack } from './stack.ts';
import { Supervisor } from './supervisor.ts';

/** `counterfoil stack`: runs until a signal, and leaves no process behind. */
export async function runStack(flags: Flags): Promise<void> {
  // The services get these settings too, so a bad one is named before anything starts.
  const settings = loadSettings();
  const dataDir = resolve(settings.DATA_DIR);
  const options = settleOptions(dataDir, readFlags(flags, process.env));
  const supervisor = await Supervisor.open(dataDir, { report: console.log });
  const stopping = once(supervisor.signal, 'abort');
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      if (!supervisor.signal.aborted) console.log('Stopping');
      void supervisor.stop();
    });
  }

  try {
    const door = { host: settings.HOST, port: settings.PORT };
    const [url] = (await startStack(supervisor, options, door)).gateways;
    const withoutServices = `Counterfoil is ready for its services: see ${descriptionPath(dataDir)}`;
    console.log(url ? demoWelcome(url, dataDir) : withoutServices);
    await stopping;
  } catch (error) {
    if (!supervisor.signal.aborted) throw error;
  } finally {
    await supervisor.stop();
  }
}
