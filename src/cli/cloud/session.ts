import { counted } from '../../core/analysis/words.ts';
import type { Scenario } from '../../core/kube/scenario.ts';
import { InputError } from '../failure.ts';
import { print, printError } from '../terminal.ts';
import { CloudRun, concernsCloud } from './cloudRun.ts';
import { exposureWarning, instructions } from './instructions.ts';
import { LiveCloud } from './liveCloud.ts';
import { serveCloud, type Endpoint } from './server.ts';

const warn = (message: string): void => printError(`warning: ${message}`);

function warnOfUnplayedEvents({ events }: Scenario): void {
  const unplayed = new Set(events.filter((event) => !concernsCloud(event)).map(({ action }) => action.type));
  if (unplayed.size > 0) warn(`events that are not the cloud’s are not played: ${[...unplayed].join(', ')}.`);
  if (events.some(({ action }) => action.type === 'outage' && action.zone !== null))
    warn('an outage only makes launches into its zone fail. The nodes there stay Ready.');
}

/** The Kubernetes client takes long to load, so only `--kubeconfig` pays for it. */
async function connect(kubeconfig: string) {
  const [{ NodeApi }, { NodeMirror }] = await Promise.all([import('./nodeApi.ts'), import('./nodeMirror.ts')]);
  const api = new NodeApi(kubeconfig);
  print([`Nodes will be added to the cluster ${api.clusterName}, and removed on exit.`]);
  await api.requireAccess();
  return (run: CloudRun) => new NodeMirror(run.cluster, api, warn);
}

/** The listeners stay, so that a second signal, such as one passed on by npx, does not cut the clean-up short. */
const stopSignal = (): Promise<unknown> =>
  new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });

/** Serves the scenario's cloud until the process is told to stop. */
export async function cloudSession(scenario: Scenario, endpoint: Endpoint, kubeconfig?: string): Promise<void> {
  const run = new CloudRun(scenario);
  const groups = run.cloud.provider.nodeGroups().length;
  if (groups === 0) throw new InputError('the scenario has no NodeGroup to serve.');
  const mirrorOf = kubeconfig === undefined ? null : await connect(kubeconfig);
  const live = new LiveCloud(run, (line) => print([line]));
  const { address, close } = await serveCloud((call) => live.access(call), endpoint);
  const stopped = stopSignal();
  const secure = endpoint.tls !== null;
  const exposure = exposureWarning(endpoint.host, secure);
  if (exposure) warn(exposure);
  warnOfUnplayedEvents(scenario);
  print([
    `Serving ${counted(groups, 'node group')} on ${address}, ${secure ? 'with mutual TLS' : 'in plaintext'}.`,
    '',
    ...instructions({ address, secure, kubeconfig }, scenario.settings.clusterAutoscaler),
  ]);
  const mirror = mirrorOf?.(run);
  live.tick();

  await stopped;
  close();
  live.stop();
  const left = (await mirror?.close()) ?? [];
  if (left.length > 0) throw new InputError(`these Nodes may be left in the cluster: ${left.join(' ')}`);
}
