import {
  ArrowDownToLine,
  CloudOff,
  Fence,
  PackageX,
  Pencil,
  Plus,
  Replace,
  RotateCcw,
  Trash2,
  Undo2,
  ZapOff,
} from 'lucide-react';
import { NODE_GROUP, ZONE } from '../../../core/kube/labels.ts';
import { openForm } from '../../forms/openForm.ts';
import { MenuItem, MenuLabel, MenuSeparator } from '../../kit/menuParts.tsx';
import { useRun } from '../../state/run.ts';
import { FAULTS } from '../drag/faults.ts';
import { drop } from '../drag/drop.ts';
import { TRAY } from '../places.ts';
import * as actions from './boardActions.ts';
import { Destinations, useVerdicts } from './Destinations.tsx';
import { addNodeIn, type VerbSubject } from './openVerbs.ts';

const doing = (effect: actions.BoardAction) => () => void actions.perform(effect);

function ZoneVerbs({ zone }: { zone: string }) {
  return (
    <>
      <MenuItem
        icon={PackageX}
        hint={`No new machines for ${actions.FAULT_SPAN}`}
        onSelect={doing(actions.stockout(zone))}
      >
        Stockout
      </MenuItem>
      <MenuItem
        icon={ZapOff}
        hint={`Its nodes go silent for ${actions.FAULT_SPAN}`}
        onSelect={doing(actions.zoneOutage(zone))}
      >
        Outage
      </MenuItem>
      <MenuItem
        icon={ArrowDownToLine}
        hint="Cordon its nodes, and drain them in turn"
        onSelect={doing(actions.drainZone(zone))}
      >
        Drain
      </MenuItem>
      <MenuItem icon={CloudOff} onSelect={() => openForm({ form: 'fault', zone })}>
        Other fault…
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Plus} onSelect={() => addNodeIn(ZONE, zone)}>
        Add a node…
      </MenuItem>
      <MenuItem icon={Pencil} onSelect={() => openForm({ form: 'zone', zone })}>
        Rename or remove…
      </MenuItem>
    </>
  );
}

function NodeVerbs({ name }: { name: string }) {
  const node = useRun(({ nodes }) => nodes.get(name));
  const item = { kind: 'node', id: name } as const;
  const verdicts = useVerdicts(item);
  if (!node) return null;
  const nodeGroup = node.labels.get(NODE_GROUP);
  const spot = actions.isReclaimable(node);
  return (
    <>
      <MenuItem
        icon={Fence}
        hint={node.cordoned ? 'Take pods again' : 'Take no new pods'}
        onSelect={doing(node.cordoned ? actions.uncordon(name) : actions.cordon(name))}
      >
        {node.cordoned ? 'Uncordon' : 'Cordon'}
      </MenuItem>
      <MenuItem
        icon={ArrowDownToLine}
        hint="Evict its pods, within their budgets"
        onSelect={doing(actions.drain(name))}
      >
        Drain
      </MenuItem>
      <MenuItem
        icon={ZapOff}
        hint={`It goes silent for ${actions.FAULT_SPAN}`}
        onSelect={doing(actions.nodeOutage(name))}
      >
        Fail
      </MenuItem>
      <MenuItem
        icon={Undo2}
        disabled={!spot}
        hint={spot ? 'The cloud takes it back, as a spot node' : 'Only for spot nodes'}
        onSelect={doing(actions.reclaim(name))}
      >
        Reclaim
      </MenuItem>
      {nodeGroup && (
        <MenuItem
          icon={Replace}
          hint="Every node of its group, as an upgrade does"
          onSelect={() => openForm({ form: 'replaceNodes', nodeGroup })}
        >
          Replace the group…
        </MenuItem>
      )}
      <MenuSeparator />
      <MenuItem icon={Pencil} onSelect={() => openForm({ form: 'node', node: name })}>
        Edit…
      </MenuItem>
      <MenuItem icon={Trash2} danger onSelect={doing(actions.removeNode(name))}>
        Remove
      </MenuItem>
      <Destinations item={item} verdicts={verdicts} />
    </>
  );
}

function PodVerbs({ podKey }: { podKey: string }) {
  const pod = useRun(({ pods }) => pods.get(podKey));
  const item = { kind: 'pod', id: podKey } as const;
  const verdicts = useVerdicts(item);
  const afresh = verdicts?.get(TRAY);
  if (!pod) return null;
  return (
    <>
      <MenuItem
        icon={RotateCcw}
        hint="Let the scheduler choose again"
        disabled={!afresh?.effect}
        onSelect={() => afresh && void drop(item, TRAY, afresh)}
      >
        Schedule afresh
      </MenuItem>
      <MenuItem
        icon={Trash2}
        danger
        disabled={pod.phase === 'Terminating'}
        onSelect={doing(actions.deletePod(podKey, pod.name))}
      >
        Delete
      </MenuItem>
      <Destinations item={item} verdicts={verdicts} />
    </>
  );
}

function FaultVerbs({ item }: { item: VerbSubject & { kind: 'fault' } }) {
  return (
    <>
      <MenuLabel>Choose {FAULTS[item.id].onto}</MenuLabel>
      <Destinations item={item} verdicts={useVerdicts(item)} />
    </>
  );
}

export function Verbs({ subject }: { subject: VerbSubject }) {
  if (subject.kind === 'fault') return <FaultVerbs item={subject} />;
  if (subject.kind === 'zone') return <ZoneVerbs zone={subject.id} />;
  return subject.kind === 'node' ? <NodeVerbs name={subject.id} /> : <PodVerbs podKey={subject.id} />;
}
