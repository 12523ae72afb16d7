apiVersion: skewlab/v1
kind: Scenario
metadata: { name: one-sold-out-zone }
spec:
  title: One zone sells out
  notes: One zone is full and cannot grow. The other two have room, and can.
  duration: 15m
  events:
    - { at: 0s, cloudFault: { kind: stockout, nodeGroup: general-c } }
    - { at: 1m, scale: { workload: Deployment/web, replicas: 9 } }
  lesson:
    track: cluster-autoscaler
    order: 30
    panels: [why, domains]
    steps:
      - at: 30s
        point: Node/general-c-1
        say: >-
          `batch` fills the only node in zone-c, and the cloud has sold out of that group’s machine type. `web` has 1 pod
          in each of the other zones, and a hard spread by zone with `maxSkew: 1`.
        yaml: |
          maxSkew: 1
          topologyKey: …/zone
          whenUnsatisfiable: DoNotSchedule
        facts: [{ workload: Deployment/web, counts: [1, 1, 0] }]
      - say: "`web` is about to grow to 9. Zone-a and zone-b have room, and their groups can grow. How many pods will run?"
        select: Pod/web-1-9
        predict:
          choices: ["2", "6", "8", "9"]
          answer: "2"
          watch: 5m
          because: >-
            Zone-c has a node, so it is a domain, and its count of 0 is the minimum. No zone may hold more than 0 + 1,
            and 7 pods wait beside nodes that are nearly empty.
        facts: [{ workload: Deployment/web, ready: 2, pending: 7, nodes: 3 }]
      - point: Pending
        select: Pod/web-1-9
        say: >-
          The autoscaler tries a Pending pod on an imagined node of each group. In zone-a and zone-b the rule refuses
          it there too, and the group in zone-c is in backoff. `nodeTaintsPolicy: Honor` would not help, as a full node
          has no taint.
        facts: [{ group: general-c, backoffs: [5m] }]
    goal:
      say: Get all 9 pods running. Leave `batch` and the stockout alone, and keep some rule that spreads `web` by zone.
      by: 15m
      expectations:
        - { workload: Deployment/web, readyAtLeast: 9 }
      keep:
        objects: [Pod/batch, NodeGroup/general-c]
        rules: [{ workload: Deployment/web, key: topology.kubernetes.io/zone }]
        events: [{ action: cloudFault, at: 0s }]
    hints:
      - Either the rule gives way, or zone-c gets machines of another type.
      - On the card for `web`, set “If it can’t” to ScheduleAnyway. Or press Add beside Node groups, and set the zone label to zone-c.
    solutions:
      - say: "With `ScheduleAnyway` the spread is only a score, so the pods use the zones that have room."
        changes:
          - { object: Deployment/web, set: [spec, template, spec, topologySpreadConstraints, 0, whenUnsatisfiable], to: ScheduleAnyway }
      - say: A second group in zone-c, of a type that is not sold out, lets the minimum rise and keeps the rule hard.
        changes:
          - add:
              apiVersion: skewlab/v1
              kind: NodeGroup
              metadata: { name: fallback-c }
              spec:
                minSize: 0
                maxSize: 5
                size: 0
                pricePerHour: 0.216
                template:
                  metadata:
                    labels: { topology.kubernetes.io/zone: zone-c }
                  status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
      - say: "With `maxSkew: 5` two zones can hold all 9 while zone-c holds none."
        changes:
          - { object: Deployment/web, set: [spec, template, spec, topologySpreadConstraints, 0, maxSkew], to: 5 }
    takeaway:
      say: >-
        A hard spread turns one zone’s stockout into everyone’s. Keep it only where each zone can launch several
        machine types.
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
        - { name: web, image: web, resources: { requests: { cpu: "1", memory: 1Gi } } }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels: { app: web }
---
apiVersion: v1
kind: Pod
metadata: { name: batch }
spec:
  nodeName: general-c-1
  containers:
    - { name: batch, image: batch, resources: { requests: { cpu: "4", memory: 1Gi } } }
---
apiVersion: skewlab/v1
kind: NodeGroup
metadata: { name: general-a }
spec:
  minSize: 1
  maxSize: 5
  size: 1
  pricePerHour: 0.192
  template:
    metadata:
      labels: { topology.kubernetes.io/zone: zone-a }
    status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
---
apiVersion: skewlab/v1
kind: NodeGroup
metadata: { name: general-b }
spec:
  minSize: 1
  maxSize: 5
  size: 1
  pricePerHour: 0.192
  template:
    metadata:
      labels: { topology.kubernetes.io/zone: zone-b }
    status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
---
apiVersion: skewlab/v1
kind: NodeGroup
metadata: { name: general-c }
spec:
  minSize: 1
  maxSize: 5
  size: 1
  pricePerHour: 0.192
  template:
    metadata:
      labels: { topology.kubernetes.io/zone: zone-c }
    status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
