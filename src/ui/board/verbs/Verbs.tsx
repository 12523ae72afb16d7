import {
  ArrowDownToLine,
  CloudOff,
  Fence,
  PackageX,
  Pencil,
  Plus,
  RotateCcw,
  Trash2,
  Undo2,
  ZapOff,
} from 'lucide-react';
import { ZONE } from '../../../core/kube/labels.ts';
import { openForm } from '../../forms/openForm.ts';
import { MenuItem, MenuLabel, MenuSeparator } from '../../kit/menuParts.tsx';
import { useRun } from '../../state/run.ts';
import { FAULTS } from '../drag/faults.ts';
import { drop } from '../drag/drop.ts';
import { TRAY } from '../places.ts';
import * as deeds from './deeds.ts';
import { Destinations, useVerdicts } from './Destinations.tsx';
import { addNodeIn, type Subject } from './openVerbs.ts';

const doing = (deed: deeds.Deed) => () => void deeds.perform(deed);

function ZoneVerbs({ zone }: { zone: string }) {
  return (
    <>
      <MenuItem icon={PackageX} hint={`No new machines for ${deeds.FAULT_SPAN}`} onSelect={doing(deeds.stockout(zone))}>
        Stockout
      </MenuItem>
      <MenuItem
        icon={ZapOff}
        hint={`Its nodes go silent for ${deeds.FAULT_SPAN}`}
        onSelect={doing(deeds.zoneOutage(zone))}
      >
        Outage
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
  const load = { kind: 'node', id: name } as const;
  const verdicts = useVerdicts(load);
  if (!node) return null;
  const spot = deeds.isReclaimable(node);
  return (
    <>
      <MenuItem
        icon={Fence}
        hint={node.cordoned ? 'Take pods again' : 'Take no new pods'}
        onSelect={doing(node.cordoned ? deeds.uncordon(name) : deeds.cordon(name))}
      >
        {node.cordoned ? 'Uncordon' : 'Cordon'}
      </MenuItem>
      <MenuItem icon={ArrowDownToLine} hint="Evict its pods, within their budgets" onSelect={doing(deeds.drain(name))}>
        Drain
      </MenuItem>
      <MenuItem icon={ZapOff} hint={`It goes silent for ${deeds.FAULT_SPAN}`} onSelect={doing(deeds.nodeOutage(name))}>
        Fail
      </MenuItem>
      <MenuItem
        icon={Undo2}
        disabled={!spot}
        hint={spot ? 'The cloud takes it back, as a spot node' : 'Only for spot nodes'}
        onSelect={doing(deeds.reclaim(name))}
      >
        Reclaim
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Pencil} onSelect={() => openForm({ form: 'node', node: name })}>
        Edit…
      </MenuItem>
      <MenuItem icon={Trash2} danger onSelect={doing(deeds.removeNode(name))}>
        Remove
      </MenuItem>
      <Destinations load={load} verdicts={verdicts} />
    </>
  );
}

function PodVerbs({ podKey }: { podKey: string }) {
  const pod = useRun(({ pods }) => pods.get(podKey));
  const load = { kind: 'pod', id: podKey } as const;
  const verdicts = useVerdicts(load);
  const afresh = verdicts?.get(TRAY);
  if (!pod) return null;
  return (
    <>
      <MenuItem
        icon={RotateCcw}
        hint="Let the scheduler choose again"
        disabled={!afresh?.deed}
        onSelect={() => afresh && void drop(load, TRAY, afresh)}
      >
        Schedule afresh
      </MenuItem>
      <MenuItem
        icon={Trash2}
        danger
        disabled={pod.phase === 'Terminating'}
        onSelect={doing(deeds.deletePod(podKey, pod.name))}
      >
        Delete
      </MenuItem>
      <Destinations load={load} verdicts={verdicts} />
    </>
  );
}

function FaultVerbs({ load }: { load: Subject & { kind: 'fault' } }) {
  return (
    <>
      <MenuLabel>Choose {FAULTS[load.id].onto}</MenuLabel>
      <Destinations load={load} verdicts={useVerdicts(load)} />
    </>
  );
}

export function Verbs({ subject }: { subject: Subject }) {
  if (subject.kind === 'fault') return <FaultVerbs load={subject} />;
  if (subject.kind === 'zone') return <ZoneVerbs zone={subject.id} />;
  return subject.kind === 'node' ? <NodeVerbs name={subject.id} /> : <PodVerbs podKey={subject.id} />;
}
