import {
  ApiException,
  CoreV1Api,
  createConfiguration,
  KubeConfig,
  ServerConfiguration,
  type V1Node,
} from '@kubernetes/client-node';
import { causeOf, InputError } from '../failure.ts';

const REQUEST_TIMEOUT = 5000;

export const httpStatusOf = (error: unknown): number | undefined =>
  error instanceof ApiException ? error.code : undefined;

/** The client's own message for a refusal holds the whole response, headers and all. */
export const describeApiError = (error: unknown): string =>
  error instanceof ApiException ? `the API server answered with status ${error.code}` : causeOf(error);

function readKubeconfig(file: string): KubeConfig {
  const config = new KubeConfig();
  try {
    config.loadFromFile(file);
  } catch (error) {
    // The rest of a YAML error quotes the file, which holds credentials.
    throw new InputError(`cannot use the kubeconfig ${file}: ${causeOf(error).split('\n')[0]}.`);
  }
  return config;
}

/** The Nodes of the cluster that a kubeconfig's current context names. A change needs the Node's UID, so it cannot hit a namesake. */
export class NodeApi {
  readonly clusterName: string;
  readonly #api: CoreV1Api;

  constructor(kubeconfig: string) {
    const config = readKubeconfig(kubeconfig);
    const cluster = config.getCurrentCluster();
    if (!cluster) throw new InputError(`the kubeconfig ${kubeconfig} has no current context that names a cluster.`);
    this.clusterName = `${cluster.name} (${cluster.server})`;
    this.#api = new CoreV1Api(
      createConfiguration({
        baseServer: new ServerConfiguration(cluster.server, {}),
        authMethods: { default: config },
        promiseMiddleware: [
          {
            async pre(request) {
              request.setSignal(AbortSignal.timeout(REQUEST_TIMEOUT));
              return request;
            },
            post: async (response) => response,
          },
        ],
      }),
    );
  }

  async requireAccess(): Promise<void> {
    await this.#api.listNode({ limit: 1 }).catch((error: unknown) => {
      throw new InputError(`cannot list the Nodes of ${this.clusterName}: ${describeApiError(error)}.`);
    });
  }

  create(node: V1Node): Promise<V1Node> {
    return this.#api.createNode({ body: node });
  }

  read(name: string): Promise<V1Node> {
    return this.#api.readNode({ name });
  }

  async setConditions(name: string, uid: string, conditions: readonly object[]): Promise<void> {
    const body = [
      { op: 'test', path: '/metadata/uid', value: uid },
      { op: 'add', path: '/status/conditions', value: conditions },
    ];
    await this.#api.patchNodeStatus({ name, body });
  }

  async delete(name: string, uid: string): Promise<void> {
    await this.#api.deleteNode({ name, body: { preconditions: { uid } } });
  }
}
