import { Note } from '../kit/text.tsx';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import { CronJobCard } from './CronJobCard.tsx';
import { Part } from './Part.tsx';
import { ShortList } from './ShortList.tsx';
import { WorkloadCard } from './WorkloadCard.tsx';

export function Workloads() {
  const workloads = useRun((run) => run.workloads);
  const cronJobs = useRun((run) => run.cronJobs);
  const items = [...workloads, ...cronJobs];
  const inView = useView((view) => view.workload);
  return (
    <Part title="Workloads" add={{ noun: 'workload', request: { form: 'workload', workload: null } }}>
      {items.length === 0 ? (
        <Note>None yet. Add one, or paste a manifest into the YAML.</Note>
      ) : (
        <ShortList
          noun="workload"
          items={items}
          textOf={(item) => `${item.ref} ${'pending' in item && item.pending > 0 ? 'pending' : ''}`}
          pinned={workloads.find(({ ref }) => ref === inView)}
        >
          {(item) =>
            'schedule' in item ? (
              <CronJobCard key={item.ref} cronJob={item} />
            ) : (
              <WorkloadCard key={item.ref} workload={item} open={item.ref === inView} />
            )
          }
        </ShortList>
      )}
    </Part>
  );
}
