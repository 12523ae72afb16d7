import { autoscalerQueries } from './autoscaler.ts';
import { controllerQueries } from './controller.ts';
import { detailQueries } from './details.ts';
import { dragQueries } from './drag.ts';
import { karpenterQueries } from './karpenter.ts';
import { schedulerQueries } from './scheduler.ts';
import { timelineQueries } from './timeline.ts';

/** Every question that the page can ask of a run, each as `(context, args) => plain data`. */
export const queries = {
  ...schedulerQueries,
  ...controllerQueries,
  ...autoscalerQueries,
  ...karpenterQueries,
  ...dragQueries,
  ...detailQueries,
  ...timelineQueries,
};

type Queries = typeof queries;

export type QueryName = keyof Queries;
export type QueryArgs<Name extends QueryName> =
  Parameters<Queries[Name]> extends [unknown] ? Record<string, never> | undefined : Parameters<Queries[Name]>[1];
export type QueryAnswer<Name extends QueryName> = ReturnType<Queries[Name]>;
