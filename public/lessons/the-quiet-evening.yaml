apiVersion: skewlab/v1
kind: Scenario
metadata: { name: the-quiet-evening }
spec:
  title: Scaling in for the night
  notes: Nine even pods become six. Which three go?
  duration: 4m
  events:
    - { at: 30s, scale: { workload: Deployment/web, replicas: 6 } }
  lesson:
    track: things-go-wrong
    order: 40
    panels: [why, domains]
    steps:
      - at: 25s
        say: >-
          `web` has a hard zone rule with maxSkew 1, and 3 pods in each zone. Those in zone-c share its only node.
        point: Node/c1
        facts:
          - { workload: Deployment/web, counts: [3, 3, 3] }
          - { workload: Deployment/web, key: kubernetes.io/hostname, counts: [3, 2, 2, 1, 1] }
      - say: Traffic falls, and `web` is scaled in to 6. How many pods are left in zone-c?
        point: Zone/zone-c
        select: Deployment/web
        predict:
          choices: ["0", "1", "2", "3"]
          answer: "0"
          watch: 50s
          because: >-
            The scheduler has no say in a scale-in. The ReplicaSet, which owns the pods, chooses, and never reads
            spread rules. Among healthy pods it takes those on the most crowded node first, and it ranks them only
            once, so all 3 on c1 go.
        facts: [{ workload: Deployment/web, counts: [3, 3, 0] }]
    goal:
      say: Have 2 pods in each zone again, after the scale-in.
      by: 4m
      expectations:
        - { workload: Deployment/web, readyAtLeast: 9, when: 25s }
        - { workload: Deployment/web, domainsAtLeast: 3, key: topology.kubernetes.io/zone }
        - { workload: Deployment/web, readyAtLeast: 6 }
        - { workload: Deployment/web, skewAtMost: 0, key: topology.kubernetes.io/zone }
      keep:
        rules: [{ workload: Deployment/web, key: topology.kubernetes.io/zone, hard: true }]
        events: [{ action: scale, at: 30s }]
    hints:
      - No rule can steer a scale-in. But pods that are made afterwards obey this one.
      - >-
        Press “Roll out” on the card for `web`. Its rule has `matchLabelKeys`, so the new pods are spread without
        counting the old.
    solutions:
      - say: A rollout replaces every pod, and the scheduler spreads the new ones.
        changes:
          - event: { at: 50s, restart: { workload: Deployment/web } }
      - say: Delete one pod in each full zone, as the descheduler would.
        changes:
          - event: { at: 50s, delete: { object: Pod/web-1-1 } }
          - event: { at: 50s, delete: { object: Pod/web-1-2 } }
    takeaway:
      say: >-
        Scale-in does not read your rules. Roll out afterwards, run the descheduler, or mark the pods that should go
        first with a low deletion cost.
      docs: https://kubernetes.io/docs/concepts/workloads/controllers/replicaset/#scaling-a-replicaset
      yaml: |
        # On a pod that should go first
        metadata:
          annotations:
            controller.kubernetes.io/pod-deletion-cost: "-1"
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 9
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
          matchLabelKeys: [pod-template-hash]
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
  name: a2
  labels: { kubernetes.io/hostname: a2, topology.kubernetes.io/zone: zone-a }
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
  name: b2
  labels: { kubernetes.io/hostname: b2, topology.kubernetes.io/zone: zone-b }
status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
---
apiVersion: v1
kind: Node
metadata:
  name: c1
  labels: { kubernetes.io/hostname: c1, topology.kubernetes.io/zone: zone-c }
status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
