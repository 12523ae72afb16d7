// Sizes are from the Cluster Autoscaler's Azure provider, disk limits from azuredisk-csi-driver, and reservations and
// managed defaults from the AKS documentation, all of August 2026. Prices are karpenter-provider-azure's.
import { once } from '../kube/memoized.ts';
import { MINUTE } from '../kube/time.ts';
import { dollars, figureOf, type BySize, type Cloud, type MachineType } from './cloud.ts';
import { bracketed, GIBIBYTE, MEMORY_SEEN, podLimit, roomOf, type Brackets } from './room.ts';

interface SizeExceptions {
  /** Where a size's name does not hold its vCPUs. */
  readonly numbers?: readonly number[];
  /** Where it does not take two data disks for each vCPU, up to 32. */
  readonly disks?: readonly number[];
  readonly gpus?: readonly number[];
  /** By their vCPUs, the sizes for which the source has a dearer price than Linux's. They cost their series' rate. */
  readonly estimated?: readonly number[];
}

/** In a name, `#` stands for the size. */
type Series = readonly [name: string, cpus: readonly number[], gibibytes: BySize, price: BySize, more?: SizeExceptions];

const TO_64 = [2, 4, 8, 16, 32, 48, 64];
const TO_96 = [...TO_64, 96];
const WITH_20 = [2, 4, 8, 16, 20, 32, 48, 64, 96];
const UP_TO_672 = [16, 32, 64, 128, 160, 256, 384, 512, 672];
const NVME = { disks: [8, 12, 24, 48, 64, 64, 64, 64] };

// prettier-ignore
const SERIES: readonly Series[] = [
  ['B#s', [1, 2], [1, 4], [0.0104, 0.0416]],
  ['B#ms', [1, 2, 4, 8, 12, 16, 20], [2, 8, 16, 32, 48, 64, 80], [0.0207, 0.0832, 0.166, 0.333, 0.499, 0.666, 0.832], { disks: [2, 4, 8, 16, 16, 32, 32] }],
  ['B#s_v2', [2, 4, 8, 16, 32], 4, 0.0416, { estimated: [8, 16] }],
  ['B#as_v2', [2, 4, 8, 16, 32], 4, 0.0376, { estimated: [4, 16] }],
  ['B#ps_v2', [2, 4, 8, 16], 4, 0.0336, { estimated: [2, 16] }],
  ['DS#_v2', [1, 2, 4, 8, 16], 3.5, 0.073, { numbers: [1, 2, 3, 4, 5], disks: [4, 8, 16, 32, 64] }],
  ['D#_v3', TO_64, 4, 0.048],
  ['D#s_v3', TO_64, 4, 0.048],
  ['D#s_v4', TO_64, 4, 0.048],
  ['D#ds_v4', TO_64, 4, 0.0565],
  ['D#as_v4', TO_96, 4, 0.048],
  ['D#_v5', TO_96, 4, 0.048],
  ['D#s_v5', TO_96, 4, 0.048],
  ['D#ds_v5', TO_96, 4, 0.0565],
  ['D#as_v5', TO_96, 4, 0.043, { estimated: [2, 64, 96] }],
  ['D#ads_v5', TO_96, 4, 0.0515, { estimated: [2, 16, 32, 48] }],
  ['D#ls_v5', TO_96, 2, 0.0425],
  ['D#ps_v5', TO_64, [8, 16, 32, 64, 128, 192, 208], 0.0385],
  ['D#pds_v5', TO_64, [8, 16, 32, 64, 128, 192, 208], 0.0452],
  ['D#pls_v5', TO_64, 2, 0.034],
  ['D#s_v6', TO_96, 4, 0.0505, NVME],
  ['D#ds_v6', TO_96, 4, 0.0625, NVME],
  ['D#as_v6', TO_96, 4, 0.0455],
  ['D#ads_v6', TO_96, 4, 0.057],
  ['D#als_v6', TO_96, 2, 0.0402],
  ['D#ps_v6', TO_96, 4, 0.035, NVME],
  ['D#pds_v6', TO_96, 4, 0.046, NVME],
  ['D#pls_v6', TO_96, 2, 0.031, NVME],
  ['E#s_v3', [2, 4, 8, 16, 20, 32, 48, 64], [16, 32, 64, 128, 160, 256, 384, 432], [0.126, 0.252, 0.504, 1.008, 1.26, 2.016, 3.024, 3.629]],
  ['E#ds_v4', [2, 4, 8, 16, 20, 32, 48, 64], [16, 32, 64, 128, 160, 256, 384, 504], 0.072],
  ['E#s_v5', WITH_20, UP_TO_672, 0.063],
  ['E#ds_v5', WITH_20, UP_TO_672, 0.072],
  ['E#as_v5', WITH_20, UP_TO_672, 0.0565, { estimated: [4, 8, 20, 32, 64, 96] }],
  ['E#ads_v5', WITH_20, UP_TO_672, 0.0655, { estimated: [2, 4, 8, 48, 64] }],
  ['E#ps_v5', [2, 4, 8, 16, 20, 32], [16, 32, 64, 128, 160, 208], 0.0505],
  ['E#s_v6', WITH_20, 8, 0.066, { disks: [8, 12, 24, 48, 48, 64, 64, 64, 64] }],
  ['E#ds_v6', WITH_20, 8, 0.082, { disks: [8, 12, 24, 48, 48, 64, 64, 64, 64] }],
  ['E#as_v6', WITH_20, UP_TO_672, 0.0595],
  ['E#ps_v6', TO_96, [16, 32, 64, 128, 256, 384, 512, 672], 0.046, NVME],
  ['F#s_v2', [2, 4, 8, 16, 32, 48, 64, 72], 2, [0.0846, 0.169, 0.338, 0.677, 1.353, 2.03, 2.706, 3.045]],
  ['F#as_v6', TO_64, 4, 0.0685],
  ['L#s_v3', [8, 16, 32, 48, 64, 80], 8, 0.087],
  ['NC#s_v3', [6, 12, 24], [112, 224, 448], 0.51, { gpus: [1, 2, 4] }],
  ['NC#as_T4_v3', [4, 8, 16, 64], [28, 56, 110, 440], [0.526, 0.752, 1.204, 4.352], { gpus: [1, 1, 1, 4] }],
  ['NC#ads_A100_v4', [24, 48, 96], [220, 440, 880], [3.673, 7.346, 14.692], { disks: [8, 16, 32], gpus: [1, 2, 4] }],
  ['NV#ads_A10_v5', [6, 12, 18, 36, 72], [55, 110, 220, 440, 880], [0.454, 0.908, 1.6, 3.2, 6.52], { disks: [4, 8, 16, 32, 32], gpus: [1, 1, 1, 1, 2] }],
];

const SPOT_SHARE = 0.35;

const CPU_RESERVED: Brackets = [
  [1000, 0.06],
  [2000, 0.04],
  [4000, 0.02],
  [Infinity, 0.01],
];

function machineOf([series, , gibibytes, listed, more]: Series, cpus: number, index: number): MachineType {
  const name = `Standard_${series.replace('#', String(more?.numbers?.[index] ?? cpus))}`;
  const [, features = '', gpuName, version = '1'] = /#([a-z]*)(?:_([A-Z]\d+))?(?:_v(\d))?$/.exec(series) ?? [];
  const mebibytes = figureOf(gibibytes, index, cpus) * 1024;
  const price = figureOf(listed, index, cpus);
  const gpus = more?.gpus?.[index] ?? 0;
  const labels = {
    'karpenter.azure.com/sku-name': name,
    'karpenter.azure.com/sku-family': series.charAt(0),
    'karpenter.azure.com/sku-series': series.replace('#', '').replace(/_[A-Z]\d+/, ''),
    'karpenter.azure.com/sku-version': version,
    'karpenter.azure.com/sku-cpu': cpus,
    'karpenter.azure.com/sku-memory': mebibytes,
    'kubernetes.azure.com/sku-cpu': cpus,
    'kubernetes.azure.com/sku-memory': mebibytes,
    'karpenter.azure.com/sku-storage-premium-capable': features.includes('s') || series.startsWith('DS'),
    'karpenter.azure.com/sku-gpu-count': gpus,
    ...(gpus > 0 && { 'karpenter.azure.com/sku-gpu-manufacturer': 'nvidia' }),
    ...(gpuName && { 'karpenter.azure.com/sku-gpu-name': gpuName }),
  };
  return {
    name,
    cpus,
    mebibytes,
    arch: features.includes('p') ? 'arm64' : 'amd64',
    gpus,
    maxDisks: more?.disks?.[index] ?? Math.min(32, 2 * cpus),
    price: dollars(price),
    isPriceEstimated: more?.estimated?.includes(cpus),
    spotPrice: dollars(price * SPOT_SHARE),
    asNode(setup) {
      // AKS makes no node of a machine this small.
      if (cpus < 2 || mebibytes < 3.5 * 1024) return null;
      const { diskBytes = 128 * GIBIBYTE } = setup;
      const millicores = cpus * 1000;
      const pods = podLimit(cpus, 250, setup);
      const reserved = {
        millicores: bracketed(millicores, CPU_RESERVED),
        mebibytes: Math.min(20 * pods + 50, mebibytes / 4),
        diskBytes: 0,
      };
      const whole = { millicores, mebibytes: mebibytes * MEMORY_SEEN, diskBytes, pods, gpus };
      return { ...roomOf(whole, reserved, setup), labels };
    },
  };
}

const DISKS = ['default', 'managed', 'managed-csi', 'managed-csi-premium', 'managed-premium'];
const SHARES = ['azurefile', 'azurefile-csi', 'azurefile-csi-premium', 'azurefile-premium'];

export const cloud: Cloud = {
  title: 'Azure',
  service: 'AKS',
  groupLabel: 'kubernetes.azure.com/agentpool',
  priceList: {
    region: 'eastus',
    date: '2026-06-18',
    source: 'karpenter-provider-azure',
    estimatedSpotShare: SPOT_SHARE,
  },
  machines: once(() => SERIES.flatMap((series) => series[1].map((cpus, index) => machineOf(series, cpus, index)))),
  diskDriver: 'disk.csi.azure.com',
  regionOf: (zone) => /^([a-z]{5,}\d?)-\d$/.exec(zone)?.[1],
  autoscaler: { expander: ['random'], 'skip-nodes-with-local-storage': false },
  storageClasses: [
    ...DISKS.map((name) => ({
      name,
      provisioner: 'disk.csi.azure.com',
      bindingMode: 'WaitForFirstConsumer' as const,
      isDefault: name === 'default',
      zoneRedundant: true,
    })),
    ...SHARES.map((name) => ({
      name,
      provisioner: 'file.csi.azure.com',
      bindingMode: 'Immediate' as const,
      isDefault: false,
    })),
  ],
  upgrade: { drainTimeout: 30 * MINUTE, onTimeout: 'stop' },
};
