import { Capacity } from './Capacity.tsx';
import styles from './Sidebar.module.css';
import { Workloads } from './Workloads.tsx';

export function Sidebar() {
  return (
    <div className={styles.sidebar}>
      <Workloads />
      <Capacity />
    </div>
  );
}
