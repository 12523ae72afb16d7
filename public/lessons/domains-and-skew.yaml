apiVersion: skewlab/v1
kind: Scenario
metadata: { name: domains-and-skew }
spec:
  title: Skew is a subtraction
  notes: The one sum that the scheduler does for a spread rule.
  duration: 2m
  events:
    - { at: 20s, scale: { workload: Deployment/web, replicas: 6 } }
    - { at: 1m, scale: { workload: Deployment/web, replicas: 9 } }
  lesson:
    track: first-steps
    order: 20
    panels: [why, domains]
    steps:
      - at: 15s
        say: >-
          Each zone is a domain. `web` has 2 pods in two of them and 1 in the third, so its skew, the fullest less the
          emptiest, is 1. Its rule lets no new pod push that above maxSkew.
        point: Zone/zone-c
        yaml: |
          topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
        facts: [{ workload: Deployment/web, counts: [2, 2, 1] }]
      - say: A sixth pod is about to be made, and needs 1 CPU. a1 and b1 have 6 free, and c1 just 1. Where will it go?
        select: Pod/web-1-6
        predict:
          pod: web-1-6
          answer: zone-c
          watch: 35s
          because: >-
            For each zone the scheduler works out count + 1 − minimum, the minimum being the emptiest zone’s count.
            With 2 pods that is 2 + 1 − 1 = 2, above maxSkew. Only zone-c passes, although its node is the smallest.
        facts: [{ workload: Deployment/web, counts: [2, 2, 2] }]
      - say: Now `web` grows to 9, and c1 is full. How many pods will run?
        point: Node/c1
        select: Pod/web-1-9
        predict:
          choices: ["6", "8", "9"]
          answer: "8"
          watch: 1m20s
          because: >-
            The minimum is stuck at 2, so the ceiling for every zone is 2 + maxSkew = 3. The ninth pod waits beside
            two nodes that have plenty of room.
        facts: [{ workload: Deployment/web, counts: [3, 3, 2], pending: 1 }]
    goal:
      say: Get all 9 pods running, with a skew of 2 or less. Leave the rule at `DoNotSchedule`, which makes it hard.
      by: 2m
      expectations:
        - { workload: Deployment/web, readyAtLeast: 9 }
        - { workload: Deployment/web, skewAtMost: 2, key: topology.kubernetes.io/zone }
      keep:
        objects: [Node/c1]
        rules: [{ workload: Deployment/web, key: topology.kubernetes.io/zone, hard: true }]
    hints:
      - Either the ceiling has to rise, or the minimum does.
      - Under Workloads, raise the maxSkew of `web`. Or press “+ Node” in zone-c, and add one.
    solutions:
      - say: "With `maxSkew: 2` a zone may hold 4 while zone-c holds 2."
        changes:
          - { object: Deployment/web, set: [spec, template, spec, topologySpreadConstraints, 0, maxSkew], to: 2 }
      - say: A larger node in zone-c lets the minimum rise.
        changes:
          - { object: Node/c1, set: [status, allocatable, cpu], to: "4" }
    takeaway:
      say: A hard spread ties every zone to the one with the least room.
      docs: https://kubernetes.io/docs/concepts/scheduling-eviction/topology-spread-constraints/
      yaml: |
        topologySpreadConstraints:
          - maxSkew: 2
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: DoNotSchedule
            labelSelector:
              matchLabels: { app: web }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 5
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers:
        - { name: web, image: web, resources: { requests: { cpu: "1", memory: 1Gi } } }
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
status: { allocatable: { cpu: "8", memory: 16Gi, pods: "110" } }
---
apiVersion: v1
kind: Node
metadata:
  name: b1
  labels: { kubernetes.io/hostname: b1, topology.kubernetes.io/zone: zone-b }
status: { allocatable: { cpu: "8", memory: 16Gi, pods: "110" } }
---
apiVersion: v1
kind: Node
metadata:
  name: c1
  labels: { kubernetes.io/hostname: c1, topology.kubernetes.io/zone: zone-c }
status: { allocatable: { cpu: "2", memory: 16Gi, pods: "110" } }
