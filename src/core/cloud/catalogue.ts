import type { InstanceType, Offering } from '../kube/capacity.ts';
import { NO_LABELS, type Labels } from '../kube/labels.ts';
import type { Resources } from '../kube/resources.ts';
import { MINUTE } from '../kube/time.ts';

const CPUS_BY_SIZE = { large: 2, xlarge: 4, '2xlarge': 8, '4xlarge': 16, '8xlarge': 32, '16xlarge': 64 };
type Size = keyof typeof CPUS_BY_SIZE;
const SIZES = Object.keys(CPUS_BY_SIZE) as Size[];

interface Family {
  /** Category, generation and variant, as in `m6i`. */
  readonly name: string;
  /** The nearest Azure family, so that a NodePool written for Azure finds types too. */
  readonly azure: string;
  readonly gibPerCpu: number;
  /** Illustrative, on demand. */
  readonly pricePerCpu: number;
  readonly sizes: readonly Size[];
  readonly gpus?: number;
}

const FAMILIES: readonly Family[] = [
  { name: 't3', azure: 'B', gibPerCpu: 4, pricePerCpu: 0.0416, sizes: SIZES.slice(0, 3) },
  { name: 'c4', azure: 'F', gibPerCpu: 1.875, pricePerCpu: 0.05, sizes: SIZES.slice(0, 4) },
  { name: 'c6i', azure: 'F', gibPerCpu: 2, pricePerCpu: 0.0425, sizes: SIZES },
  { name: 'c7g', azure: 'F', gibPerCpu: 2, pricePerCpu: 0.036, sizes: SIZES.slice(0, 4) },
  { name: 'm5', azure: 'D', gibPerCpu: 4, pricePerCpu: 0.048, sizes: SIZES.slice(0, 5) },
  { name: 'm6a', azure: 'D', gibPerCpu: 4, pricePerCpu: 0.0432, sizes: SIZES },
  { name: 'm7g', azure: 'D', gibPerCpu: 4, pricePerCpu: 0.041, sizes: SIZES.slice(0, 4) },
  { name: 'r6i', azure: 'E', gibPerCpu: 8, pricePerCpu: 0.063, sizes: SIZES },
  { name: 'g5', azure: 'N', gibPerCpu: 4, pricePerCpu: 0.2, sizes: SIZES.slice(1, 4), gpus: 1 },
];

const SPOT_SHARE = 0.35;
const MEBIBYTE = 2 ** 20;

function labelsOf({ name, azure, gibPerCpu, gpus }: Family, size: Size): Labels {
  const [category = '', generation = '', variant] = name.split('');
  const cpus = String(CPUS_BY_SIZE[size]);
  const mebibytes = String(CPUS_BY_SIZE[size] * gibPerCpu * 1024);
  return new Map(
    Object.entries({
      'kubernetes.io/arch': variant === 'g' ? 'arm64' : 'amd64',
      'kubernetes.io/os': 'linux',
      'karpenter.k8s.aws/instance-category': category,
      'karpenter.k8s.aws/instance-family': name,
      'karpenter.k8s.aws/instance-generation': generation,
      'karpenter.k8s.aws/instance-size': size,
      'karpenter.k8s.aws/instance-cpu': cpus,
      'karpenter.k8s.aws/instance-memory': mebibytes,
      'karpenter.k8s.aws/instance-hypervisor': name === 'c4' ? 'xen' : 'nitro',
      'karpenter.azure.com/sku-family': azure,
      'karpenter.azure.com/sku-version': generation,
      'karpenter.azure.com/sku-cpu': cpus,
      'karpenter.azure.com/sku-memory': mebibytes,
      ...(gpus && {
        'karpenter.k8s.aws/instance-gpu-count': String(gpus),
        'karpenter.k8s.aws/instance-gpu-manufacturer': 'nvidia',
        'karpenter.azure.com/sku-gpu-count': String(gpus),
        'karpenter.azure.com/sku-gpu-manufacturer': 'nvidia',
      }),
    }),
  );
}

function resourcesOf({ gibPerCpu, gpus }: Family, cpus: number): { capacity: Resources; allocatable: Resources } {
  const pods = cpus <= 2 ? 29 : cpus <= 8 ? 58 : 234;
  const mebibytes = cpus * gibPerCpu * 1024;
  const capacity = new Map([
    ['cpu', cpus * 1000],
    ['memory', mebibytes * MEBIBYTE],
    ['pods', pods],
    ['ephemeral-storage', 20 * 1024 * MEBIBYTE],
  ]);
  if (gpus) capacity.set('nvidia.com/gpu', gpus);
  // The hypervisor takes a share of the memory, and the kubelet reserves more for each pod that it may run.
  const allocatable = new Map(capacity)
    .set('cpu', cpus * 1000 - 70 - Math.floor(cpus * 2.5))
    .set('memory', (Math.floor(mebibytes * 0.925) - 355 - 11 * pods) * MEBIBYTE)
    .set('ephemeral-storage', 17 * 1024 * MEBIBYTE);
  return { capacity, allocatable };
}

function offeringsOf(price: number, zones: readonly string[]): Offering[] {
  const rounded = (amount: number) => Number(amount.toFixed(4));
  return zones.flatMap((zone): Offering[] => [
    { zone, capacityType: 'on-demand', pricePerHour: rounded(price) },
    { zone, capacityType: 'spot', pricePerHour: rounded(price * SPOT_SHARE) },
  ]);
}

const typesIn = (zones: readonly string[]): InstanceType[] =>
  FAMILIES.flatMap((family) =>
    family.sizes.map((size): InstanceType => ({
      kind: 'InstanceType',
      name: `${family.name}.${size}`,
      namespace: '',
      labels: NO_LABELS,
      annotations: NO_LABELS,
      owner: null,
      createdAt: 0,
      live: false,
      ...resourcesOf(family, CPUS_BY_SIZE[size]),
      nodeLabels: labelsOf(family, size),
      bootTime: MINUTE,
      offerings: offeringsOf(family.pricePerCpu * CPUS_BY_SIZE[size], zones),
    })),
  );

let latest: { readonly zones: string; readonly types: readonly InstanceType[] } | undefined;

/** What a NodePool may launch when the scenario has no InstanceType. The many runs of one question share the list. */
export function builtInCatalogue(zones: readonly string[]): readonly InstanceType[] {
  const key = JSON.stringify(zones);
  if (latest?.zones !== key) latest = { zones: key, types: typesIn(zones) };
  return latest.types;
}
