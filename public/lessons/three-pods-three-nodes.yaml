apiVersion: skewlab/v1
kind: Scenario
metadata: { name: three-pods-three-nodes }
spec:
  title: Three pods, three nodes, one rollout
  notes: No two pods may share a node. Now ship a new version.
  duration: 4m
  events:
    - { at: 30s, restart: { workload: Deployment/web } }
  lesson:
    track: things-go-wrong
    order: 50
    panels: [why]
    steps:
      - at: 25s
        say: >-
          `web` has 3 pods on 3 nodes, and required anti-affinity keeps them one to a node. A rollout may add
          `maxSurge` extra pods, and may run `maxUnavailable` pods short. Both are at their defaults.
        yaml: |
          rollingUpdate:
            maxSurge: 25%
            maxUnavailable: 25%
        facts: [{ workload: Deployment/web, key: kubernetes.io/hostname, counts: [1, 1, 1] }]
      - say: A rollout begins. What happens?
        select: Deployment/web
        predict:
          choices:
            - The pods are replaced one at a time
            - A new pod shares a node for a moment
            - A new pod evicts an old one
            - One new pod waits, and no old pod goes
          answer: One new pod waits, and no old pod goes
          watch: 1m30s
          because: >-
            A quarter of 3 is rounded up for `maxSurge`, to 1, and down for `maxUnavailable`, to 0. So no old pod may
            go until a new one is Ready, and the new one has no node until an old one goes.
        facts:
          - { workload: Deployment/web, ready: 3, pending: 1 }
          - { at: 4m, workload: Deployment/web, ready: 3, pending: 1 }
    goal:
      say: Let the rollout finish, with at least 2 pods Ready throughout, and never 2 on one node.
      by: 4m
      expectations:
        - { workload: Deployment/web, pendingAtMost: 0 }
        - { workload: Deployment/web, readyAtLeast: 3 }
        - { workload: Deployment/web, readyAtLeast: 2, when: always }
        - { workload: Deployment/web, skewAtMost: 1, key: kubernetes.io/hostname, when: always }
      keep:
        rules: [{ workload: Deployment/web, key: kubernetes.io/hostname, hard: true }]
        events: [{ action: restart, at: 30s }]
    hints:
      - The new pod needs an empty node. Either an old pod leaves first, or there is a spare.
      - Press the pencil on the card for `web`, open “Rollout and budget”, set `maxUnavailable` to 1, and Save.
    solutions:
      - say: >-
          With `maxUnavailable: 1` an old pod goes first, and a new one takes its node.
        changes:
          - { object: Deployment/web, set: [spec, strategy], to: { rollingUpdate: { maxUnavailable: 1 } } }
      - say: A fourth node gives each new pod somewhere to start.
        changes:
          - add:
              apiVersion: v1
              kind: Node
              metadata:
                name: a2
                labels: { kubernetes.io/hostname: a2, topology.kubernetes.io/zone: zone-a }
              status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
    takeaway:
      say: With one pod to a node, a rollout needs a spare node, or must be allowed to run one pod short.
      docs: https://kubernetes.io/docs/concepts/workloads/controllers/deployment/#max-unavailable
      yaml: |
        strategy:
          type: RollingUpdate
          rollingUpdate:
            maxUnavailable: 1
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
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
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
