apiVersion: skewlab/v1
kind: Scenario
metadata: { name: anti-affinity-against-spread }
spec:
  title: Anti-affinity against spread
  notes: Two ways to keep pods apart, and more pods than nodes.
  duration: 2m
  events:
    - { at: 20s, scale: { workload: Deployment/web, replicas: 5 } }
    - { at: 50s, scale: { workload: Deployment/cache, replicas: 5 } }
  lesson:
    track: first-steps
    order: 50
    panels: [why]
    steps:
      - at: 15s
        say: >-
          `web` and `cache` each have one pod on every node, for different reasons. `web` has a hard spread rule over
          nodes. `cache` has the older tool, anti-affinity: keep away from other `cache` pods.
        facts:
          - { workload: Deployment/web, key: kubernetes.io/hostname, counts: [1, 1, 1] }
          - { workload: Deployment/cache, key: kubernetes.io/hostname, counts: [1, 1, 1] }
      - say: >-
          `web` grows to 5 pods, on these 3 nodes. How many will run?
        yaml: |
          topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
        select: Pod/web-1-5
        predict:
          choices: ["3", "4", "5"]
          answer: "5"
          watch: 40s
          because: >-
            Spread compares counts. Once every node has one pod the minimum is 1, and a second round can begin, so two
            of the nodes take another.
        facts: [{ workload: Deployment/web, ready: 5, counts: [2, 2, 1], nodes: 3 }]
      - say: Now `cache` grows to 5, with its anti-affinity required. How many will run?
        yaml: |
          podAntiAffinity:
            requiredDuringScheduling…:
            - topologyKey: kubernetes.io/hostname
        select: Pod/cache-1-4
        predict:
          choices: ["3", "4", "5"]
          answer: "3"
          watch: 1m10s
          because: >-
            Anti-affinity compares nothing. It asks whether a matching pod is there already, and on every node one is.
            There is no second round, so 2 pods wait for nodes that do not exist.
        facts: [{ workload: Deployment/cache, ready: 3, pending: 2 }]
    goal:
      say: Get all 5 `cache` pods running, with a rule that keeps them even over the nodes.
      by: 2m
      expectations:
        - { workload: Deployment/cache, readyAtLeast: 5 }
        - { workload: Deployment/cache, skewAtMost: 1, key: kubernetes.io/hostname }
      keep:
        rules: [{ workload: Deployment/cache, key: kubernetes.io/hostname }]
    hints:
      - Give `cache` the kind of rule that `web` has, or give it a node for each pod.
      - >-
        Press the pencil on the card for `cache`. Under Affinity, press the × in the rule’s corner. Under Spread,
        press “Add rule” and set topologyKey to `kubernetes.io/hostname`. Then Save.
    solutions:
      - say: A spread rule in place of the anti-affinity lets the pods go round again.
        changes:
          - { object: Deployment/cache, set: [spec, template, spec, affinity] }
          - object: Deployment/cache
            set: [spec, template, spec, topologySpreadConstraints]
            to:
              - maxSkew: 1
                topologyKey: kubernetes.io/hostname
                whenUnsatisfiable: DoNotSchedule
                labelSelector: { matchLabels: { app: cache } }
      - say: If two pods must never share a node, every pod needs a node of its own.
        changes:
          - add:
              apiVersion: v1
              kind: Node
              metadata:
                name: a2
                labels: { kubernetes.io/hostname: a2, topology.kubernetes.io/zone: zone-a }
              status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
          - add:
              apiVersion: v1
              kind: Node
              metadata:
                name: b2
                labels: { kubernetes.io/hostname: b2, topology.kubernetes.io/zone: zone-b }
              status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
    takeaway:
      say: Required anti-affinity means at most one to a domain. If you mean evenly, write a spread rule.
      docs: https://kubernetes.io/docs/concepts/scheduling-eviction/topology-spread-constraints/#comparison-with-podaffinity-podantiaffinity
      yaml: |
        topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels: { app: cache }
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
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels: { app: web }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: cache }
spec:
  replicas: 3
  selector:
    matchLabels: { app: cache }
  template:
    metadata:
      labels: { app: cache }
    spec:
      containers:
        - { name: cache, image: cache, resources: { requests: { cpu: 500m, memory: 1Gi } } }
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: { app: cache }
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
