apiVersion: skewlab/v1
kind: Scenario
metadata: { name: legal-at-every-step }
spec:
  title: Legal at every step
  notes: A hard rule, and an ordinary rolling update.
  duration: 3m
  seed: 3
  events:
    - { at: 30s, restart: { workload: Deployment/web } }
  lesson:
    track: things-go-wrong
    order: 30
    panels: [why, domains]
    steps:
      - at: 25s
        say: >-
          `web` has a pod in each zone, and a hard zone rule with maxSkew 1. A rollout is about to replace them with a
          new revision, in turn: a new pod starts, then an old one goes.
        facts: [{ workload: Deployment/web, counts: [1, 1, 1] }]
      - say: Every new pod has to pass the rule. What is the skew when the rollout is over?
        select: Pod/web-2-3
        predict:
          choices:
            - 1 at most, as the rule is hard
            - It can be more than 1
            - The rollout never gets that far
          answer: It can be more than 1
          watch: 1m30s
          because: >-
            The rule counts old and new pods together, so each new pod is legal when it lands. But nothing checks the
            rule when an old pod goes. This run ends with one zone empty and a skew of 2. Ties are settled by chance,
            so other runs are luckier.
        facts: [{ workload: Deployment/web, counts: [2, 1, 0], ready: 3 }]
    goal:
      say: >-
        Make the rollout end with a pod in each zone, and at least 2 Ready throughout. Luck will not do: it is run
        with 12 random seeds.
      by: 3m
      expectations:
        - { workload: Deployment/web, domainsAtLeast: 3, key: topology.kubernetes.io/zone, seeds: 12 }
        - { workload: Deployment/web, readyAtLeast: 2, when: always }
      keep:
        rules: [{ workload: Deployment/web, key: topology.kubernetes.io/zone, hard: true }]
        events: [{ action: restart, at: 30s }]
    hints:
      - New pods should count only new pods. Each revision’s pods share a value of the label `pod-template-hash`.
      - Press the pencil on the card for `web`, open Spread, put `pod-template-hash` in `matchLabelKeys`, and Save.
    solutions:
      - say: With `matchLabelKeys`, a pod counts only the pods of its own revision, so each revision is even by itself.
        changes:
          - { object: Deployment/web, set: [spec, template, spec, topologySpreadConstraints, 0, matchLabelKeys], to: [pod-template-hash] }
      - say: With no surge an old pod goes first, and its zone is then the emptiest.
        changes:
          - { object: Deployment/web, set: [spec, strategy], to: { rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } } }
    takeaway:
      say: A rule holds when a pod is placed, not when one is removed. Have a Deployment’s rule count each revision apart.
      docs: https://kubernetes.io/docs/concepts/scheduling-eviction/topology-spread-constraints/#spread-constraint-definition
      yaml: |
        topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels: { app: web }
          matchLabelKeys: [pod-template-hash]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 3
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers:
        - { name: web, image: web, resources: { requests: { cpu: 500m, memory: 1Gi } } }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels: { app: web }
---
apiVersion: v1
kind: Node
metadata:
  name: a1
  labels: { kubernetes.io/hostname: a1, topology.kubernetes.io/zone: zone-a }
status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
---
apiVersion: v1
kind: Node
metadata:
  name: b1
  labels: { kubernetes.io/hostname: b1, topology.kubernetes.io/zone: zone-b }
status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
---
apiVersion: v1
kind: Node
metadata:
  name: c1
  labels: { kubernetes.io/hostname: c1, topology.kubernetes.io/zone: zone-c }
status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
