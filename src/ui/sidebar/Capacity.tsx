import { CloudOff, EllipsisVertical, Pencil, PowerOff, Replace, SlidersHorizontal, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GroupView } from '../../core/simulation/view/types.ts';
import { ConvertButton } from '../convert/ConvertButton.tsx';
import { openForm } from '../forms/openForm.ts';
import { IconButton } from '../kit/Button.tsx';
import { Countdown } from '../kit/Countdown.tsx';
import { Menu } from '../kit/Menu.tsx';
import { Badge, Note } from '../kit/text.tsx';
import { useRun } from '../state/run.ts';
import { select, useView } from '../state/view.ts';
import { plural } from '../wording/amounts.ts';
import { retirementWords } from '../wording/groups.ts';
import { Part } from './Part.tsx';
import { remove } from './remove.ts';
import { ShortList } from './ShortList.tsx';
import styles from './Sidebar.module.css';

function Row({ kind, name, children }: { kind: 'NodeGroup' | 'NodePool'; name: string; children: ReactNode }) {
  const ref = `${kind}/${name}`;
  const selected = useView(({ selection }) => selection === ref);
  const isGroup = kind === 'NodeGroup';
  return (
    <li className={styles.row} data-selected={selected || undefined}>
      <button type="button" className={styles.name} title={name} aria-current={selected} onClick={() => select(ref)}>
        <span>{name}</span>
      </button>
      {children}
      <Menu trigger={<IconButton small icon={EllipsisVertical} label={`Actions for ${name}`} />}>
        {({ MenuItem, MenuSeparator }) => (
          <>
            <MenuItem
              icon={Pencil}
              hint={isGroup ? 'Labels, taints, size and bounds' : 'Requirements, limits and disruption'}
              onSelect={() => openForm(isGroup ? { form: 'group', group: name } : { form: 'pool', pool: name })}
            >
              Edit…
            </MenuItem>
            <MenuItem
              icon={CloudOff}
              hint="A stockout, a quota or an error"
              onSelect={() => openForm({ form: 'fault', nodeGroup: isGroup ? name : undefined })}
            >
              Start a cloud fault…
            </MenuItem>
            {isGroup ? (
              <>
                <MenuItem
                  icon={Replace}
                  hint="As an upgrade does"
                  onSelect={() => openForm({ form: 'replaceNodes', nodeGroup: name })}
                >
                  Replace its nodes…
                </MenuItem>
                <MenuItem
                  icon={PowerOff}
                  hint="Drain its nodes, and never grow again"
                  onSelect={() => openForm({ form: 'retireNodes', nodeGroup: name })}
                >
                  Retire…
                </MenuItem>
              </>
            ) : (
              <MenuItem
                icon={SlidersHorizontal}
                hint="The cloud’s catalogue"
                onSelect={() => openForm({ form: 'settings', tab: 'cloud' })}
              >
                Machines and prices…
              </MenuItem>
            )}
            <MenuSeparator />
            <MenuItem danger icon={Trash2} onSelect={() => void remove(ref)}>
              Remove
            </MenuItem>
          </>
        )}
      </Menu>
    </li>
  );
}

function GroupState({ group: { nodes, targetSize, minSize, maxSize, backoff, retired } }: { group: GroupView }) {
  if (retired)
    return (
      <span className={styles.facts} title="It never grows again">
        {retirementWords(nodes)}
      </span>
    );
  return (
    <>
      <span
        className={styles.facts}
        title={`${plural(nodes, 'node')} and a target of ${targetSize}; it may have ${minSize} to ${maxSize}`}
      >
        {targetSize === nodes ? nodes : `${nodes} → ${targetSize}`} of{' '}
        {minSize === maxSize ? maxSize : `${minSize}–${maxSize}`}
      </span>
      {backoff && (
        <Badge tone="warn" className={styles.backoff}>
          Backed off for <Countdown until={backoff.until} />
        </Badge>
      )}
    </>
  );
}

export function Capacity() {
  const groups = useRun((run) => run.groups);
  const pools = useRun((run) => run.pools);
  return (
    <>
      <Part
        title="Node groups"
        add={{ noun: 'node group', request: { form: 'group', group: null } }}
        flags={groups.length > 0 && { label: 'Cluster Autoscaler flags', tab: 'autoscaler' }}
      >
        {groups.length === 0 ? (
          <Note>Add one, and the Cluster Autoscaler runs.</Note>
        ) : (
          <ShortList noun="node group" items={groups} textOf={({ name, zones }) => `${name} ${zones.join(' ')}`}>
            {(group) => (
              <Row key={group.name} kind="NodeGroup" name={group.name}>
                <GroupState group={group} />
              </Row>
            )}
          </ShortList>
        )}
        {groups.length > 0 && <ConvertButton />}
      </Part>
      <Part
        title="NodePools"
        add={{ noun: 'NodePool', request: { form: 'pool', pool: null } }}
        flags={pools.length > 0 && { label: 'Karpenter flags', tab: 'karpenter' }}
      >
        {pools.length === 0 ? (
          <Note>Add one, and Karpenter runs.</Note>
        ) : (
          <ShortList noun="NodePool" items={pools} textOf={({ name }) => name}>
            {({ name, nodes }) => (
              <Row key={name} kind="NodePool" name={name}>
                <span className={styles.facts}>{plural(nodes, 'node')}</span>
              </Row>
            )}
          </ShortList>
        )}
      </Part>
    </>
  );
}
