import { HOSTNAME, ZONE } from '../../../core/kube/labels.ts';
import { PREFERRED, REQUIRED } from '../../../core/kube/pod.ts';
import { NODE_OPERATORS, SET_OPERATORS } from '../../../core/kube/selector.ts';
import { listAt } from '../../../core/kube/written.ts';
import { FieldRow } from '../../kit/fields.tsx';
import { Section } from '../../kit/text.tsx';
import { ListOf, PairsField } from '../controls/collections.tsx';
import { useField, Within } from '../controls/draft.tsx';
import { EFFECTS, ExpressionsField, useNodeLabelKeys } from '../controls/placement.tsx';
import { ChoiceField, ListField, NumberField, TextField } from '../controls/scalars.tsx';
import { newSpreadRule } from './blanks.ts';

const POLICIES = ['Honor', 'Ignore'];

function SelectorFields({ label }: { label: string }) {
  return (
    <Within at="labelSelector">
      <PairsField at="matchLabels" label={label} />
      <ExpressionsField at="matchExpressions" label="And these expressions" operators={SET_OPERATORS} />
    </Within>
  );
}

const TopologyKey = ({ hint }: { hint: string }) => (
  <TextField at="topologyKey" label="topologyKey" suggestions={useNodeLabelKeys()} hint={hint} />
);
const Weight = () => (
  <NumberField at="weight" label="Weight" hint="From 1 to 100: how much it counts against the other preferences." />
);

function scrollToLastRule(end: HTMLElement | null): void {
  const rules = end?.parentElement?.querySelectorAll('[aria-label^="rule "]') ?? [];
  if (rules.length > 1) rules[rules.length - 1]?.scrollIntoView({ block: 'start' });
}

/** Keeps a rule that was added at the end from lying out of sight. */
export const EndInView = () => <div ref={scrollToLastRule} />;

/** These take `selector`, which picks the workload's own pods, and lie within a pod's spec. */
export function SpreadFields({ selector }: { selector: unknown }) {
  const [rules] = useField('topologySpreadConstraints');
  return (
    <ListOf
      boxed
      at="topologySpreadConstraints"
      label="Spread rules"
      hint="With none, the scheduler still prefers to spread over zones and nodes."
      noun="rule"
      blank={newSpreadRule(listAt(rules, []), selector)}
    >
      <TopologyKey hint="The node label whose values are the domains." />
      <FieldRow>
        <NumberField at="maxSkew" label="maxSkew" hint="How far a domain may run ahead of the emptiest." />
        <ChoiceField
          at="whenUnsatisfiable"
          label="whenUnsatisfiable"
          choices={['DoNotSchedule', 'ScheduleAnyway']}
          hint="Whether a pod waits, or the rule is only a preference."
        />
      </FieldRow>
      <FieldRow>
        <NumberField
          at="minDomains"
          label="minDomains"
          fallback="1"
          hint="With fewer domains, the emptiest counts as 0."
        />
        <ListField
          at="matchLabelKeys"
          label="matchLabelKeys"
          fallback="none"
          suggestions={['pod-template-hash']}
          hint="pod-template-hash counts each revision apart."
        />
      </FieldRow>
      <FieldRow>
        <ChoiceField
          at="nodeAffinityPolicy"
          label="nodeAffinityPolicy"
          choices={POLICIES}
          fallback="Honor"
          hint="Honor skips nodes that the pod does not select."
        />
        <ChoiceField
          at="nodeTaintsPolicy"
          label="nodeTaintsPolicy"
          choices={POLICIES}
          fallback="Ignore"
          hint="Honor skips nodes whose taints it does not tolerate."
        />
      </FieldRow>
      <SelectorFields label="It counts pods with these labels" />
    </ListOf>
  );
}

function TermFields() {
  return (
    <>
      <TopologyKey hint="Nodes with the same value of this label count as one place." />
      <SelectorFields label="Pods with these labels" />
      <Section folded title="Namespaces and label keys">
        <ListField at="namespaces" label="namespaces" fallback="its own" hint="Where to look for those pods." />
        <PairsField at={['namespaceSelector', 'matchLabels']} label="And namespaces with these labels" />
        <FieldRow>
          <ListField
            at="matchLabelKeys"
            label="matchLabelKeys"
            fallback="none"
            hint="Only pods that share its value of these."
          />
          <ListField
            at="mismatchLabelKeys"
            label="mismatchLabelKeys"
            fallback="none"
            hint="Only pods with another value."
          />
        </FieldRow>
      </Section>
    </>
  );
}

function Terms({ field, verb, term }: { field: string; verb: string; term: unknown }) {
  return (
    <Within at={['affinity', field]}>
      <ListOf
        boxed
        at={REQUIRED}
        label={`Must ${verb} pods`}
        hint={`Required ${field}: otherwise it waits.`}
        noun="rule"
        blank={term}
      >
        <TermFields />
      </ListOf>
      <ListOf
        boxed
        at={PREFERRED}
        label={`Prefers to ${verb} pods`}
        hint={`Preferred ${field}: it only scores.`}
        noun="rule"
        blank={{ weight: 100, podAffinityTerm: term }}
      >
        <Weight />
        <Within at="podAffinityTerm">
          <TermFields />
        </Within>
      </ListOf>
    </Within>
  );
}

export function AffinityFields({ selector }: { selector: unknown }) {
  return (
    <>
      <Terms field="podAntiAffinity" verb="keep away from" term={{ topologyKey: HOSTNAME, labelSelector: selector }} />
      <Terms field="podAffinity" verb="be near" term={{ topologyKey: ZONE, labelSelector: selector }} />
    </>
  );
}

export function NodeRuleFields() {
  const keys = useNodeLabelKeys();
  const term = { matchExpressions: [{ key: ZONE, operator: 'In' }] };
  const expressions = (
    <ExpressionsField at="matchExpressions" label="All of these hold" operators={NODE_OPERATORS} keys={keys} />
  );
  return (
    <>
      <PairsField at="nodeSelector" label="Node selector" hint="A node must have all of these labels." keys={keys} />
      <Within at={['affinity', 'nodeAffinity']}>
        <ListOf
          boxed
          at={[REQUIRED, 'nodeSelectorTerms']}
          label="Required node affinity"
          hint="A node must match any one term."
          noun="term"
          blank={term}
        >
          {expressions}
        </ListOf>
        <ListOf
          boxed
          at={PREFERRED}
          label="Preferred node affinity"
          hint="A node that matches scores higher."
          noun="term"
          blank={{ weight: 100, preference: term }}
        >
          <Weight />
          <Within at="preference">{expressions}</Within>
        </ListOf>
      </Within>
      <ListOf
        boxed
        at="tolerations"
        label="Tolerations"
        hint="The taints that do not keep it away."
        noun="toleration"
        blank={{}}
      >
        <FieldRow>
          <TextField at="key" label="Key" fallback="any, with Exists" />
          <ChoiceField at="operator" label="Operator" choices={['Equal', 'Exists']} fallback="Equal" />
          <TextField at="value" label="Value" />
        </FieldRow>
        <FieldRow>
          <ChoiceField at="effect" label="Effect" choices={EFFECTS} fallback="any effect" />
          <NumberField
            at="tolerationSeconds"
            label="Seconds"
            fallback="for ever"
            hint="How long it stays under NoExecute."
          />
        </FieldRow>
      </ListOf>
    </>
  );
}
