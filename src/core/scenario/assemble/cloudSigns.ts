import { catalogueOf } from '../../catalogue/catalogue.ts';
import { cloudNamed } from '../../catalogue/clouds.ts';
import type { InstanceType, NodePool } from '../../kube/capacity.ts';
import { providerOf, type CloudName, type OwnPrice } from '../../kube/cloud.ts';
import { INSTANCE_TYPE } from '../../kube/labels.ts';
import type { KubeObject } from '../../kube/objects.ts';
import type { PodSpec } from '../../kube/pod.ts';
import { satisfies, type Expression } from '../../kube/selector.ts';
import { alternativesOf } from '../import/demands.ts';

type Requirement = Expression & { readonly minValues?: number | null };

const TYPE_NAMES: readonly (readonly [CloudName, RegExp])[] = [
  ['azure', /^Standard_/],
  ['aws', /^[a-z]+\d[a-z-]*\.\w+$/],
  ['gcp', /^[a-z]\d[a-z]?-[a-z]+/],
];

export const valueOn = ({ name, nodeLabels }: InstanceType, key: string): string | undefined =>
  key === INSTANCE_TYPE ? name : nodeLabels.get(key);

/** Whether some of these types meet every requirement, in as much variety as `minValues` asks. */
export function canMeet(types: readonly InstanceType[], requirements: readonly Requirement[]): boolean {
  const meeting = types.filter((type) => requirements.every((each) => satisfies(each, valueOn(type, each.key))));
  return (
    meeting.length > 0 &&
    requirements.every(
      ({ key, minValues }) => !minValues || new Set(meeting.map((type) => valueOn(type, key))).size >= minValues,
    )
  );
}

function cloudOfTypes({ key, operator, values }: Expression): CloudName | undefined {
  if (key !== INSTANCE_TYPE || operator !== 'In') return undefined;
  return TYPE_NAMES.find(
    ([cloud, pattern]) =>
      values.some((value) => pattern.test(value)) &&
      cloudNamed(cloud)
        .machines()
        .some(({ name }) => values.includes(name)),
  )?.[0];
}

function writtenKeysOf(object: KubeObject): Iterable<string> {
  if (object.kind === 'Node') return object.labels.keys();
  if (object.kind === 'NodeGroup') return [...object.template.labels.keys(), ...object.lateLabels.keys()];
  return object.kind === 'NodePool' || object.kind === 'InstanceType' ? object.nodeLabels.keys() : [];
}

/** The cloud whose own labels or types a pool or a pod asks for, where nothing that is written and no teaching machine will do. */
export function cloudAskedFor(
  objects: readonly KubeObject[],
  specs: readonly PodSpec[],
  prices: readonly OwnPrice[],
): CloudName | null {
  const pools = objects.filter((object): object is NodePool => object.kind === 'NodePool');
  const launches = pools.length > 0 && !objects.some(({ kind }) => kind === 'InstanceType');
  const teaching = catalogueOf({ cloud: null, prices }).instanceTypes([], {});
  const written = new Set(objects.flatMap((object) => [...writtenKeysOf(object)]));

  const signIn = (requirements: readonly Requirement[]): CloudName | undefined => {
    const own = requirements.filter(({ key }) => providerOf(key) || (launches && key === INSTANCE_TYPE));
    const cloud = own.map(({ key }) => providerOf(key)).find(Boolean);
    // The teaching machines have AWS's names, whatever Azure labels they carry.
    if (cloud === 'azure' && own.some((each) => !satisfies(each, undefined))) return cloud;
    const arch = requirements.filter(({ key }) => key === 'kubernetes.io/arch');
    return canMeet(teaching, [...own, ...arch]) ? undefined : (cloud ?? own.map(cloudOfTypes).find(Boolean));
  };
  const signOf = (spec: PodSpec) => {
    const signs = alternativesOf(spec).map((all) => signIn(all.filter(({ key }) => !written.has(key))));
    return providerOf(spec.schedulerName) ?? (signs.every(Boolean) ? signs[0] : undefined);
  };
  const ofPools = launches ? pools.map(({ requirements }) => signIn(requirements)) : [];
  return [...ofPools, ...specs.map(signOf)].find(Boolean) ?? null;
}
