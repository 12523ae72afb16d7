import type { Overflow } from '../cluster/attachLimits.ts';
import type { HostPort } from '../kube/pod.ts';
import type { Taint } from '../kube/taints.ts';

/** A filter's no, in kube-scheduler's words. */
export interface Refusal {
  readonly plugin: string;
  readonly reasons: readonly string[];
}

/** The numbers behind a refusal, for the page to word. */
export type Cause =
  | { readonly type: 'cordoned' }
  | { readonly type: 'taint'; readonly taint: Taint }
  | { readonly type: 'nodeAffinity'; readonly unmet: readonly string[] }
  | { readonly type: 'port'; readonly port: HostPort; readonly heldBy: string }
  | {
      readonly type: 'room';
      readonly short: readonly { readonly resource: string; readonly wanted: number; readonly free: number }[];
    }
  | {
      readonly type: 'volume';
      readonly claim: string;
      readonly problem: 'missing' | 'unbound' | 'elsewhere' | 'noneFree' | 'inUse';
    }
  | ({ readonly type: 'attachLimit' } & Overflow)
  | { readonly type: 'missingLabel'; readonly key: string }
  | {
      readonly type: 'skew';
      readonly key: string;
      readonly domain: string;
      readonly count: number;
      readonly self: number;
      readonly min: number;
      readonly maxSkew: number;
    }
  | { readonly type: 'affinity'; readonly key: string; readonly selector: string }
  /** `theirs` when the rule is the other pod's. */
  | { readonly type: 'antiAffinity'; readonly key: string; readonly conflict: string; readonly theirs: boolean }
  | { readonly type: 'haRule'; readonly domain: string; readonly members: number; readonly cap: number | null };

export interface ExplainedRefusal extends Refusal {
  readonly cause: Cause;
  /** With those that the real filter never gets to, as it stops at its first broken rule. */
  readonly causes?: readonly Cause[];
}

/** One for each broken rule. */
export const causesOf = (findings: readonly ExplainedRefusal[]): Cause[] =>
  findings.flatMap(({ cause, causes }) => causes ?? [cause]);
