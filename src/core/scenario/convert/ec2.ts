/** GiB for each vCPU, and dollars an hour for each vCPU, by the first letter of a family. */
const FAMILIES = new Map([
  ['c', [2, 0.0425]],
  ['m', [4, 0.048]],
  ['t', [4, 0.0416]],
  ['r', [8, 0.063]],
  ['i', [8, 0.078]],
  ['x', [16, 0.1]],
  ['g', [4, 0.15]],
  ['p', [7.625, 0.38]],
]);

const SMALL_SIZES = ['large', 'medium', 'small', 'micro', 'nano'];

function gpusOf(letter: string, cpus: number): number {
  if (letter === 'p') return Math.min(8, Math.ceil(cpus / 8));
  return letter !== 'g' ? 0 : cpus === 192 ? 8 : cpus === 48 || cpus === 96 ? 4 : 1;
}

/** Estimates a machine from the pattern of EC2's names, less what EKS reserves for the system. */
export function estimateMachine(instanceType: string, maxPods?: number) {
  const [family = '', size = ''] = instanceType.split('.');
  const letter = family.charAt(0);
  const [gibPerCpu = 4, pricePerCpu = 0.048] = FAMILIES.get(letter) ?? [];
  const large = /^(\d{0,3})xlarge$/.exec(size);
  const share = large ? 4 * Number(large[1] || 1) : 2 / 2 ** Math.max(0, SMALL_SIZES.indexOf(size));
  const cpus = letter === 't' ? Math.max(2, share) : Math.max(1, share);
  const pods = maxPods ?? (share >= 64 ? 737 : share >= 16 ? 234 : share >= 4 ? 58 : share >= 2 ? 29 : 17);
  const reservedCpu = 60 + (cpus > 1 ? 10 : 0) + (cpus > 2 ? 10 : 0) + 2.5 * Math.max(0, cpus - 4);
  const mib = share * gibPerCpu * 1024;
  const gpus = gpusOf(letter, cpus);
  const others = { pods, ...(gpus > 0 && { 'nvidia.com/gpu': gpus }) };
  return {
    arch: /^a1|\dg/.test(family) ? 'arm64' : 'amd64',
    pricePerHour: Number((share * pricePerCpu).toFixed(4)),
    capacity: { cpu: cpus, memory: `${mib}Mi`, ...others },
    allocatable: {
      cpu: `${Math.floor(cpus * 1000 - reservedCpu)}m`,
      memory: `${Math.max(0, Math.floor(mib * 0.95) - 355 - 11 * pods)}Mi`,
      ...others,
    },
  };
}
