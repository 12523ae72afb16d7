import { sum } from 'd3-array';
import type { CountedDaemon } from '../../core/cluster/daemons.ts';
import { ObjectLink } from '../kit/ObjectLink.tsx';
import { Badge, Section, Table } from '../kit/text.tsx';
import { amount, plural } from '../wording/amounts.ts';

/** The DaemonSets for which an autoscaler keeps room on a new node. `where` follows their number in the title. */
export function CountedDaemons({
  daemons,
  where,
  absent,
}: {
  daemons: readonly CountedDaemon[];
  where: string;
  absent?: readonly string[];
}) {
  if (daemons.length === 0) return null;
  const total = (resource: 'cpu' | 'memory') => sum(daemons, (daemon) => daemon[resource]);
  return (
    <Section folded title={`${plural(daemons.length, 'DaemonSet')} counted ${where}`}>
      <Table label={`DaemonSets counted ${where}`}>
        <tbody>
          {daemons.map(({ ref, cpu, memory }) => (
            <tr key={ref}>
              <th scope="row">
                <ObjectLink to={ref} /> {absent?.includes(ref) && <Badge>does not run here</Badge>}
              </th>
              <td data-number>{amount('cpu', cpu)}</td>
              <td data-number>{amount('memory', memory)}</td>
            </tr>
          ))}
          {daemons.length > 1 && (
            <tr data-chosen>
              <th scope="row">In all</th>
              <td data-number>{amount('cpu', total('cpu'))}</td>
              <td data-number>{amount('memory', total('memory'))}</td>
            </tr>
          )}
        </tbody>
      </Table>
    </Section>
  );
}
