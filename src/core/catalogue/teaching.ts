import { once } from '../kube/memoized.ts';
import { MEBIBYTE } from './room.ts';
import type { MachineList, MachineType, Room } from './cloud.ts';

const CPUS_BY_SIZE = { large: 2, xlarge: 4, '2xlarge': 8, '4xlarge': 16, '8xlarge': 32, '16xlarge': 64 };
type Size = keyof typeof CPUS_BY_SIZE;
const SIZES = Object.keys(CPUS_BY_SIZE) as Size[];

interface Family {
  /** Category, generation and variant, as in `m6i`. */
  readonly name: string;
  /** The nearest Azure family. */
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

function labelsOf({ name, azure, gibPerCpu, gpus }: Family, size: Size) {
  const [category = '', generation = ''] = name.split('');
  const cpus = String(CPUS_BY_SIZE[size]);
  const mebibytes = String(CPUS_BY_SIZE[size] * gibPerCpu * 1024);
  return {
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
  };
}

function resourcesOf({ gibPerCpu, gpus }: Family, cpus: number): Room {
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

function machineOf(family: Family, size: Size): MachineType {
  const cpus = CPUS_BY_SIZE[size];
  const price = family.pricePerCpu * cpus;
  return {
    name: `${family.name}.${size}`,
    cpus,
    mebibytes: cpus * family.gibPerCpu * 1024,
    arch: family.name.endsWith('g') ? 'arm64' : 'amd64',
    gpus: family.gpus ?? 0,
    maxDisks: null,
    price: Number(price.toFixed(4)),
    spotPrice: Number((price * SPOT_SHARE).toFixed(4)),
    asNode: () => ({ ...resourcesOf(family, cpus), labels: labelsOf(family, size) }),
  };
}

/** Few enough machines to follow a decision by hand, for a scenario on no cloud. */
export const teaching: MachineList = {
  title: 'The teaching catalogue',
  priceList: null,
  machines: once(() => FAMILIES.flatMap((family) => family.sizes.map((size) => machineOf(family, size)))),
  regionOf: () => undefined,
};
