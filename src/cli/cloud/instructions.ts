import { BlockList, isIPv6 } from 'node:net';
import { AUTOSCALER_FLAGS, type AutoscalerFlags } from '../../core/kube/flags.ts';
import { formatDuration } from '../../core/kube/time.ts';

const LOOPBACK_ADDRESSES = new BlockList();
LOOPBACK_ADDRESSES.addSubnet('127.0.0.0', 8);
LOOPBACK_ADDRESSES.addAddress('::1', 'ipv6');

export function exposureWarning(host: string, secure: boolean): string | null {
  if (secure || host === 'localhost' || LOOPBACK_ADDRESSES.check(host, isIPv6(host) ? 'ipv6' : 'ipv4')) return null;
  return `listening on ${host} in plaintext: whoever can reach it can add and delete nodes. Use --cert, --key and --cacert.`;
}

const shellWord = (word: string): string => (/^[\w=:,./@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** The flags that the scenario sets, as the real program takes them. */
function scenarioFlags(flags: AutoscalerFlags): string[] {
  return Object.entries(AUTOSCALER_FLAGS).flatMap(([name, { type, fallback }]) => {
    const value = flags[name as keyof AutoscalerFlags];
    if (String(value) === String(fallback)) return [];
    if (!Array.isArray(value))
      return `--${name}=${type === 'duration' ? formatDuration(Number(value)) : String(value)}`;
    if (name === 'balancing-ignore-label') return value.map((label) => `--${name}=${label}`);
    return `--${name}=${value.join(type === 'range' ? ':' : ',')}`;
  });
}

interface Connection {
  readonly address: string;
  readonly secure: boolean;
  readonly kubeconfig: string | undefined;
}

/** What to give a real Cluster Autoscaler. */
export function instructions({ address, secure, kubeconfig }: Connection, flags: AutoscalerFlags): string[] {
  const words = [
    '--cloud-provider=externalgrpc',
    '--cloud-config=cloud-config.yaml',
    ...(kubeconfig === undefined ? [] : [`--kubeconfig=${kubeconfig}`]),
    ...scenarioFlags(flags),
  ];
  return [
    `Save this as cloud-config.yaml${secure ? ', with the paths of the autoscaler’s own files' : ''}:`,
    '',
    `  address: "${address}"`,
    ...(secure ? ['  cert: client.crt', '  key: client.key', '  cacert: ca.crt'] : []),
    '',
    'Start the Cluster Autoscaler with:',
    '',
    `  ${words.map(shellWord).join(' ')}`,
    '',
  ];
}
