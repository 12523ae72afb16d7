import { Plus } from 'lucide-react';
import { openForm } from '../forms/openForm.ts';
import { Button } from '../kit/Button.tsx';
import { Note } from '../kit/text.tsx';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import { Part } from './Part.tsx';
import { ShortList } from './ShortList.tsx';
import { WorkloadCard } from './WorkloadCard.tsx';

export function Workloads() {
  const workloads = useRun((run) => run.workloads);
  const inView = useView((view) => view.workload);
  const add = (
    <Button
      small
      variant="quiet"
      icon={Plus}
      aria-label="Add a workload"
      onClick={() => openForm({ form: 'workload', workload: null })}
    >
      Add
    </Button>
  );
  return (
    <Part title="Workloads" actions={add}>
      {workloads.length === 0 ? (
        <Note>None yet. Add one, or paste a manifest into the YAML.</Note>
      ) : (
        <ShortList
          noun="workload"
          items={workloads}
          textOf={({ ref, pending }) => `${ref} ${pending > 0 ? 'pending' : ''}`}
          pinned={workloads.find(({ ref }) => ref === inView)}
        >
          {(workload) => <WorkloadCard key={workload.ref} workload={workload} open={workload.ref === inView} />}
        </ShortList>
      )}
    </Part>
  );
}
