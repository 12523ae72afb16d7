import { Command } from 'commander';
import type { TlsFiles } from '../cloud/server.ts';
import { InputError } from '../failure.ts';
import { hostName, portNumber } from '../options.ts';
import { LOOPBACK } from '../pageAddress.ts';
import { requireScenario } from '../sources.ts';

interface Options extends Partial<TlsFiles> {
  readonly host: string;
  readonly port: number;
  readonly kubeconfig?: string;
}

function tlsFilesOf({ cert, key, cacert }: Options): TlsFiles | null {
  if (cert !== undefined && key !== undefined && cacert !== undefined) return { cert, key, cacert };
  if ((cert ?? key ?? cacert) === undefined) return null;
  throw new InputError('mutual TLS needs all of --cert, --key and --cacert.');
}

export const cloudCommand = new Command('cloud')
  .description('serve a scenario’s node groups to a real Cluster Autoscaler, over gRPC')
  .argument('<file...>', 'YAML or JSON files that form one scenario; - is standard input')
  .option('--port <n>', 'the port; 0 takes any free one', portNumber, 8086)
  .option('--host <address>', 'the address to listen on', hostName, LOOPBACK)
  .option('--kubeconfig <file>', 'add a Node to this cluster for each instance, until exit')
  .option('--cert <file>', 'this server’s certificate, for mutual TLS')
  .option('--key <file>', 'its private key')
  .option('--cacert <file>', 'the authority that signed the clients’ certificates')
  .action(async (names: string[], options: Options) => {
    const endpoint = { host: options.host, port: options.port, tls: tlsFilesOf(options) };
    const { scenario } = await requireScenario(names);
    const { cloudSession } = await import('../cloud/session.ts');
    await cloudSession(scenario, endpoint, options.kubeconfig);
  });
