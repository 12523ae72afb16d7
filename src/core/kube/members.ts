import { withLabels } from './labels.ts';
import { LIMITS } from './limits.ts';
import type { PodTemplate } from './pod.ts';
import { POSTGRES_ROLE, type CustomWorkload, type Member } from './workloads.ts';

/** Whether a controller that is not simulated would make this pod again. The others go with their node, or run once. */
export const isReplaced = ({ spec, annotations }: Pick<PodTemplate, 'spec' | 'annotations'>): boolean =>
  spec.restartPolicy === 'Always' &&
  !annotations.has('kubernetes.io/config.mirror') &&
  annotations.get('cluster-autoscaler.kubernetes.io/daemonset-pod') !== 'true';

/** Another member like this one, with its own name wherever the model's stands in a label or a claim. */
function memberLike(model: Member, name: string): Member {
  const renamed = (text: string) => text.replace(model.name, name);
  const demoted = model.labels.get(POSTGRES_ROLE) === 'primary';
  const labels = Array.from(
    model.labels,
    ([key, value]) => [key, demoted && value === 'primary' ? 'replica' : renamed(value)] as const,
  );
  const volumes = model.spec.volumes.map((volume) =>
    volume.type === 'claim' ? { ...volume, claimName: renamed(volume.claimName) } : volume,
  );
  const spec = volumes.length > 0 ? { ...model.spec, volumes } : model.spec;
  return { name, labels: new Map(labels), annotations: model.annotations, spec };
}

/** The members that should run. Those that a scale-up adds are numbered on from the last. */
export function membersUpTo({ members, replicas, name }: CustomWorkload): Member[] {
  const wanted = members.slice(0, replicas);
  const last = members.at(-1);
  if (!last || wanted.length === replicas) return wanted;
  const [, stem = `${name}-`, number = members.length] = /^(.*-)(\d{1,6})$/.exec(last.name) ?? [];
  for (let next = Number(number) + 1; wanted.length < Math.min(replicas, LIMITS.pods + 1); next++)
    wanted.push(memberLike(last, `${stem}${next}`));
  return wanted;
}

/** The members of a changed workload. Those that ran before keep their names, their disks and their roles. */
export function inPlaceOf(before: CustomWorkload, after: CustomWorkload): Member[] {
  const [model] = after.members;
  const size = Math.max(after.replicas, 1);
  return membersUpTo({ ...before, replicas: size }).map(({ name, labels }) => {
    const member = memberLike(model as Member, name);
    const roles = [...labels].filter(([key]) => labels.has(POSTGRES_ROLE) && (key === POSTGRES_ROLE || key === 'role'));
    return { ...member, labels: withLabels(member.labels, roles) };
  });
}
