import { Simulation } from '../../simulation/simulation.ts';
import { schedulerQueries } from '../../simulation/queries/scheduler.ts';

/** The node of each pod, by name. */
export const placements = ({ pods }) => Object.fromEntries(pods.map(({ name, node }) => [name, node]));

export const eventsOf = ({ events }, reason) => events.filter((event) => event.reason === reason);

export function placementAt(scenario, time, name) {
  const simulation = new Simulation(scenario).runUntil(time);
  const justBefore = (at) => (at > 0 ? new Simulation(scenario).runUntil(at - 1) : new Simulation(scenario));
  return schedulerQueries.podPlacement({ simulation, justBefore }, { pod: `default/${name}` });
}
