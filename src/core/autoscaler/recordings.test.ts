import { describe } from 'vitest';
import { testRecordedRuns } from '../testing/recordings.ts';

describe('agrees with Cluster Autoscaler 1.36.1', () => testRecordedRuns('autoscaler'));
