import { testRecordedRuns } from '../testing/recordings.ts';

testRecordedRuns('karpenter');
