import { toResources, type ResourceRequirements, type Thousandths } from '../../kube/containers.ts';
import { parseThousandths } from '../../kube/quantity.ts';
import { NO_RESOURCES } from '../../kube/resources.ts';
import { didYouMean } from '../suggest.ts';
import { scalarText, isMapping } from '../../kube/written.ts';
import { shown } from '../values.ts';
import { fields, into, notSimulated, scalar, section, withTraits, type Fail, type Warn } from './fields.ts';
import { labelKeyFault } from './names.ts';

const CONTAINER_RESOURCES = ['cpu', 'memory', 'ephemeral-storage'];
const isExtended = (name: string) => name.includes('/') && !name.includes('kubernetes.io/');

export const thousandthsOf = (written: unknown): number | null =>
  typeof written === 'string' || typeof written === 'number' ? parseThousandths(String(written).trim()) : null;

function adviseOnUnits(written: unknown, warn: Warn): void {
  for (const [name, value] of Object.entries(isMapping(written) ? written : {})) {
    const size = thousandthsOf(value) ?? 0;
    const quantity = scalarText(value);
    if (/memory|storage/.test(name) && size > 0 && size < 100_000_000 && /[\dm]$/.test(quantity)) {
      const meant = `${quantity.replace(/m$/, '')}Mi`;
      warn('slip', `${name} ${quantity} is only ${size / 1000} bytes. Did you mean ${meant}?`, name);
    } else if (name === 'cpu' && /[MG]i?$/.test(quantity))
      warn('slip', `cpu ${quantity} is millions of cores. Millicores are written with a small m.`, name);
  }
}

const quantities = (nameFault: (name: string) => string | undefined) =>
  section(
    withTraits(
      scalar({ type: 'object', additionalProperties: { type: ['string', 'number'] } }, (written, fail): Thousandths => {
        if (!isMapping(written)) return fail(`must be a map such as { cpu: 500m }, not ${shown(written)}`);
        const sizes = new Map<string, number>();
        for (const [name, value = 0] of Object.entries(written)) {
          const size = thousandthsOf(value);
          const fault = nameFault(name);
          if (fault) fail(fault, name);
          else if (size === null) fail(`must be a quantity such as 500m, 2 or 512Mi, not ${shown(value)}`, name);
          else if (size < 0) fail('must not be negative', name);
          else if (size % 1000 !== 0 && (isExtended(name) || name === 'pods'))
            fail(`must be a whole number, not ${shown(value)}`, name);
          else if (
            name.startsWith('hugepages-') &&
            size % (thousandthsOf(name.slice('hugepages-'.length)) ?? NaN) !== 0
          )
            fail('must be a whole number of pages', name);
          else sizes.set(name, size);
        }
        return sizes.size > 0 ? sizes : NO_RESOURCES;
      }),
      { advise: adviseOnUnits },
    ),
  );

export const anyQuantities = quantities(() => undefined);
export const resources = into(anyQuantities, toResources);

export const containerQuantities = quantities((name) => {
  if (CONTAINER_RESOURCES.includes(name) || name.startsWith('hugepages-')) return undefined;
  if (name.includes('/')) return labelKeyFault(name);
  const hint = didYouMean(name === 'mem' ? 'memory' : name, CONTAINER_RESOURCES);
  return `is not a resource: use cpu, memory, ephemeral-storage, or a name with a prefix such as nvidia.com/gpu.${hint}`;
});

function checkRequirements({ requests, limits }: ResourceRequirements, fail: Fail): void {
  for (const [name, request] of requests) {
    const limit = limits.get(name);
    if (isExtended(name) || name.startsWith('hugepages-')) {
      if (limit === undefined) fail(`must include ${name}, which cannot be overcommitted`, 'limits');
      else if (limit !== request) fail('must equal its limit, since it cannot be overcommitted', 'requests', name);
    } else if (limit !== undefined && request > limit) fail('must not request more than its limit', 'requests', name);
  }
  const names = [...requests.keys(), ...limits.keys()];
  if (names.some((name) => name.startsWith('hugepages-')) && !names.includes('cpu') && !names.includes('memory'))
    fail('must name cpu or memory beside huge pages');
}

export const requirements = section(
  into(
    fields({
      requests: containerQuantities,
      limits: containerQuantities,
      claims: notSimulated('Dynamic resource claims are not simulated: the pod is placed as if it had none.'),
    }),
    (read, fail): ResourceRequirements => {
      checkRequirements(read, fail);
      return read;
    },
  ),
);
