import { Karpenter } from '../karpenter/karpenter.ts';
import type { Scenario } from '../kube/scenario.ts';
import { CoreSimulation, type SimulationOptions } from './coreSimulation.ts';
import { needsKarpenter } from './karpenterSeat.ts';

export type { Checkpoint } from './coreSimulation.ts';

/** A run of a scenario, with every program that it calls for. */
export class Simulation extends CoreSimulation {
  constructor(scenario: Scenario, options?: SimulationOptions) {
    super(scenario, options, needsKarpenter(scenario) ? Karpenter : undefined);
  }
}
