// Reservations are those of karpenter-provider-aws 1.13, and managed defaults are from the EKS user guide.
import type { NodeSetup } from '../kube/cloud.ts';
import { once } from '../kube/memoized.ts';
import { MINUTE } from '../kube/time.ts';
import { PLATFORMS, type Platform } from './awsFamilies.ts';
import { dollars, figureOf, stepOf, type Cloud, type MachineType, type Room, type StepsByCpus } from './cloud.ts';
import { bracketed, CPU_RESERVED, GIBIBYTE, podLimit, roomOf } from './room.ts';

const SPOT_SHARE = 0.35;
/** What Karpenter takes the hypervisor and the kernel to keep of the memory. */
const VM_OVERHEAD = 0.075;

const SMALL_SIZES = new Map([
  [0.125, 'nano'],
  [0.25, 'micro'],
  [0.5, 'small'],
  [1, 'medium'],
  [2, 'large'],
  [4, 'xlarge'],
]);

/** One pod for each address of the machine's network interfaces. */
// prettier-ignore
const USUAL_PODS: StepsByCpus = [[1, 8], [2, 29], [12, 58], [48, 234], [64, 737]];
// prettier-ignore
const DEDICATED_ATTACHMENTS: StepsByCpus = [[48, 32], [64, 48], [96, 64], [128, 88], [192, 128]];

type Hardware = Pick<MachineType, 'cpus' | 'mebibytes' | 'arch' | 'gpus'> & { pods: number; nvme?: number };

function roomOn({ cpus, mebibytes, arch, gpus, pods: addresses, nvme }: Hardware, setup: NodeSetup): Room {
  const { image, autoMode, usesLocalDisks } = setup;
  const pods = podLimit(cpus, image === 'windows' ? 110 : Math.min(addresses, autoMode ? 110 : Infinity), setup);
  const usable = arch === 'arm64' ? mebibytes - 64 : mebibytes;
  const millicores = cpus * 1000;
  const defaultDisk = (autoMode ? 80 : image === 'windows' ? 50 : 20) * GIBIBYTE;
  const diskBytes = usesLocalDisks && nvme ? nvme * 1e9 : (setup.diskBytes ?? defaultDisk);
  return roomOf(
    { millicores, mebibytes: usable - Math.ceil(usable * VM_OVERHEAD), diskBytes, pods, gpus },
    {
      millicores: bracketed(millicores, CPU_RESERVED),
      // Amazon Linux reserves for as many pods as there are addresses, whatever the kubelet's limit.
      mebibytes: 255 + 11 * (image || autoMode ? pods : addresses),
      diskBytes: GIBIBYTE,
    },
    setup,
  );
}

const archOf = (family: string) => (/^a1|\dg/.test(family) ? 'arm64' : 'amd64');

function attachmentsOf({ attachments, xen }: Platform, index: number, cpus: number): number {
  if (attachments === 'dedicated') return stepOf(DEDICATED_ATTACHMENTS, cpus);
  return attachments?.[index] ?? (xen ? 39 : 27);
}

function machineOf(platform: Platform, [family, gibibytes, listed]: Platform['families'][number], index: number) {
  const { sizes, gpu, xen, encrypts } = platform;
  const units = sizes[index] ?? 0;
  const size = SMALL_SIZES.get(units) ?? `${units / 4}xlarge`;
  const cpus = platform.cpus?.[index] ?? units;
  const price = figureOf(listed, index, units);
  const hardware: Hardware = {
    cpus,
    mebibytes: figureOf(gibibytes, index, units) * 1024,
    arch: archOf(family),
    gpus: gpu?.counts[index] ?? 0,
    pods: platform.pods?.[index] ?? stepOf(USUAL_PODS, cpus),
    nvme: platform.nvme?.[index],
  };
  const { mebibytes, arch, gpus, nvme } = hardware;
  const facts = Object.entries({
    category: family.charAt(0),
    family,
    generation: family.charAt(1),
    size,
    cpu: cpus,
    'cpu-manufacturer': platform.maker ?? (arch === 'arm64' ? 'aws' : /\da/.test(family) ? 'amd' : 'intel'),
    memory: mebibytes,
    hypervisor: xen ? 'xen' : 'nitro',
    'encryption-in-transit-supported': encrypts ?? false,
    'capability-flex': family.endsWith('-flex'),
    tenancy: 'default',
    ...(nvme && { 'local-nvme': nvme }),
    ...(gpu && { 'gpu-name': gpu.name, 'gpu-manufacturer': 'nvidia', 'gpu-count': gpus, 'gpu-memory': gpu.mebibytes }),
  });
  const labelsUnder = (domain: string) =>
    Object.fromEntries(facts.map(([name, value]) => [`${domain}/instance-${name}`, value]));
  return {
    name: `${family}.${size}`,
    cpus,
    mebibytes,
    arch,
    gpus,
    // The root volume takes one.
    maxDisks: attachmentsOf(platform, index, cpus) - 1,
    price: dollars(price),
    spotPrice: dollars(price * SPOT_SHARE),
    asNode(setup) {
      if (setup.image === 'windows' && arch === 'arm64') return null;
      if (setup.autoMode && (cpus < 2 || units < 1)) return null;
      const labels = setup.autoMode
        ? { ...labelsUnder('eks.amazonaws.com'), 'eks.amazonaws.com/compute-type': 'auto' }
        : labelsUnder('karpenter.k8s.aws');
      return { ...roomOn(hardware, setup), labels };
    },
  } satisfies MachineType;
}

const GIB_PER_CPU: Readonly<Record<string, number>> = { c: 2, r: 8, i: 8, z: 8, x: 16, p: 7.625 };

/** For a type that the catalogue lacks: a guess from the pattern of EC2's names. */
export function estimateNode(instanceType: string, setup: NodeSetup): Room & Pick<MachineType, 'arch'> {
  const [family = '', size = ''] = instanceType.split('.');
  const small = [...SMALL_SIZES].find(([, name]) => name === size)?.[0];
  const units = small ?? 4 * Number(/^(\d{1,3})xlarge$/.exec(size)?.[1] ?? 0.5);
  const cpus = Math.max(1, units);
  const gpus = /^p\d/.test(family) ? Math.min(8, Math.ceil(cpus / 8)) : /^g\d/.test(family) ? 1 : 0;
  const mebibytes = units * (GIB_PER_CPU[family.charAt(0)] ?? 4) * 1024;
  const arch = archOf(family);
  return { arch, ...roomOn({ cpus, mebibytes, arch, gpus, pods: stepOf(USUAL_PODS, cpus) }, setup) };
}

export const cloud: Cloud = {
  title: 'AWS',
  service: 'EKS',
  groupLabel: 'eks.amazonaws.com/nodegroup',
  priceList: {
    region: 'us-east-1',
    date: '2026-07-20',
    source: 'karpenter-provider-aws',
    estimatedSpotShare: SPOT_SHARE,
  },
  machines: once(() =>
    PLATFORMS.flatMap((platform) =>
      platform.families.flatMap((family) => platform.sizes.map((_, index) => machineOf(platform, family, index))),
    ),
  ),
  diskDriver: 'ebs.csi.aws.com',
  regionOf: (zone) => /^([a-z]{2}(?:-[a-z]+)+-\d)[a-z]$/.exec(zone)?.[1],
  autoscaler: {},
  storageClasses: [
    { name: 'gp2', provisioner: 'kubernetes.io/aws-ebs', bindingMode: 'WaitForFirstConsumer', isDefault: false },
  ],
  upgrade: { drainTimeout: 15 * MINUTE, onTimeout: 'stop', surgePerZone: 2 },
};
