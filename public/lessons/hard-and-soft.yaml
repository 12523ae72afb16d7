apiVersion: skewlab/v1
kind: Scenario
metadata: { name: hard-and-soft }
spec:
  title: Hard rules and soft rules
  notes: One zone is full. Two apps differ by a single word.
  duration: 2m
  events:
    - { at: 20s, scale: { workload: Deployment/shop, replicas: 4 } }
    - { at: 50s, scale: { workload: Deployment/web, replicas: 4 } }
  lesson:
    track: first-steps
    order: 30
    panels: [why, domains]
    steps:
      - at: 15s
        say: >-
          Another team’s pod, `batch`, has taken all the CPU in zone-c. `shop` and `web` both spread over zones with
          maxSkew 1, and each has a pod in the other two. They differ in what to do when the rule cannot be met.
        point: Node/c1
        facts:
          - { workload: Deployment/shop, counts: [1, 1, 0] }
          - { workload: Deployment/web, counts: [1, 1, 0] }
      - say: >-
          `shop` has a soft rule, and grows to 4 pods. How many will run?
        yaml: "whenUnsatisfiable: ScheduleAnyway"
        select: Pod/shop-1-4
        predict:
          choices: ["2", "3", "4"]
          answer: "4"
          watch: 40s
          because: >-
            A soft rule refuses no node. It only gives more points to nodes in emptier zones, so the pods spread as
            well as they can: 2, 2 and 0.
        facts: [{ workload: Deployment/shop, ready: 4, counts: [2, 2, 0] }]
      - say: >-
          `web` has a hard rule, and grows to 4 as well. How many will run?
        yaml: "whenUnsatisfiable: DoNotSchedule"
        select: Pod/web-1-4
        predict:
          choices: ["2", "3", "4"]
          answer: "2"
          watch: 1m10s
          because: >-
            A hard rule refuses nodes. A second pod in zone-a or zone-b would be 2 ahead of zone-c, and zone-c has no
            room. So both new pods stay Pending, for as long as that lasts.
        facts: [{ workload: Deployment/web, ready: 2, pending: 2 }]
    goal:
      say: For `web`, running matters more than being even. Get all 4 pods running, and still spread them.
      by: 2m
      expectations:
        - { workload: Deployment/web, readyAtLeast: 4 }
        - { workload: Deployment/web, domainsAtLeast: 2, key: topology.kubernetes.io/zone }
      keep:
        objects: [Pod/batch]
        rules: [{ workload: Deployment/web, key: topology.kubernetes.io/zone }]
    hints:
      - What did `shop` do differently?
      - On the card for `web`, set “If it can’t” to ScheduleAnyway.
    solutions:
      - say: With `ScheduleAnyway` the pods still prefer the emptier zone, and no longer wait for it.
        changes:
          - { object: Deployment/web, set: [spec, template, spec, topologySpreadConstraints, 0, whenUnsatisfiable], to: ScheduleAnyway }
      - say: With room in zone-c, the hard rule can be met.
        changes:
          - add:
              apiVersion: v1
              kind: Node
              metadata:
                name: c2
                labels: { kubernetes.io/hostname: c2, topology.kubernetes.io/zone: zone-c }
              status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
    takeaway:
      say: A hard rule gives up pods to stay even. A soft rule gives up evenness to run. Choose the loss you can bear.
      docs: https://kubernetes.io/docs/concepts/scheduling-eviction/topology-spread-constraints/#spread-constraint-definition
      yaml: |
        topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: web }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 2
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
apiVersion: apps/v1
kind: Deployment
metadata: { name: shop }
spec:
  replicas: 2
  selector:
    matchLabels: { app: shop }
  template:
    metadata:
      labels: { app: shop }
    spec:
      containers:
        - { name: shop, image: shop, resources: { requests: { cpu: 500m, memory: 1Gi } } }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: shop }
---
apiVersion: v1
kind: Pod
metadata: { name: batch }
spec:
  nodeName: c1
  containers:
    - { name: batch, image: batch, resources: { requests: { cpu: "4", memory: 4Gi } } }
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
