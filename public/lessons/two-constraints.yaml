apiVersion: skewlab/v1
kind: Scenario
metadata: { name: two-constraints }
spec:
  title: Two rules at once
  notes: Even over zones, and even over nodes. What could go wrong?
  duration: 2m
  events:
    - { at: 20s, scale: { workload: Deployment/web, replicas: 5 } }
    - { at: 50s, scale: { workload: Deployment/web, replicas: 6 } }
  lesson:
    track: first-steps
    order: 40
    panels: [why]
    steps:
      - at: 15s
        say: >-
          `web` has two hard rules, each with maxSkew 1: one over zones and one over nodes. It has 4 pods so far, and
          every node has plenty of room.
        yaml: |
          - topologyKey: topology.kubernetes.io/zone
            maxSkew: 1
          - topologyKey: kubernetes.io/hostname
            maxSkew: 1
        facts: [{ workload: Deployment/web, ready: 4, counts: [2, 1, 1] }]
      - say: Which node gets the fifth pod?
        select: Pod/web-1-5
        predict:
          pod: web-1-5
          by: node
          answer: b2
          watch: 40s
          because: >-
            A node must pass both rules. The zone rule refuses zone-a, which is already ahead, and the node rule
            refuses every node that has a pod while another has none. Only b2 is left.
        facts: [{ workload: Deployment/web, counts: [2, 2, 1] }]
      - say: The sixth pod must pass the zone rule and the node rule too. Where does it go?
        select: Pod/web-1-6
        predict:
          pod: web-1-6
          by: node
          answer: Pending
          watch: 1m10s
          because: >-
            The zone rule allows only zone-c. The node rule allows only a3, the one empty node. Each could be met
            alone, but no node meets both, so the pod waits in a nearly empty cluster.
        facts:
          - { workload: Deployment/web, key: topology.kubernetes.io/zone, counts: [2, 2, 1], pending: 1 }
          - { workload: Deployment/web, key: kubernetes.io/hostname, counts: [1, 1, 1, 1, 1, 0] }
    goal:
      say: Get all 6 running, 2 in each zone. Keep both rules, and keep the zone rule hard.
      by: 2m
      expectations:
        - { workload: Deployment/web, domainsAtLeast: 3, key: topology.kubernetes.io/zone }
        - { workload: Deployment/web, readyAtLeast: 6 }
        - { workload: Deployment/web, skewAtMost: 0, key: topology.kubernetes.io/zone }
      keep:
        objects: [Node/a1, Node/a2, Node/a3]
        rules:
          - { workload: Deployment/web, key: topology.kubernetes.io/zone, hard: true }
          - { workload: Deployment/web, key: kubernetes.io/hostname }
    hints:
      - Losing a zone costs more than losing a node. Which rule can give way?
      - On the card for `web`, set “If it can’t” under “By node” to ScheduleAnyway. Or press “+ Node” in zone-c.
    solutions:
      - say: With a soft node rule, the zone rule chooses the zone and the node rule only ranks the nodes in it.
        changes:
          - { object: Deployment/web, set: [spec, template, spec, topologySpreadConstraints, 1, whenUnsatisfiable], to: ScheduleAnyway }
      - say: An empty node in zone-c passes both rules.
        changes:
          - add:
              apiVersion: v1
              kind: Node
              metadata:
                name: c2
                labels: { kubernetes.io/hostname: c2, topology.kubernetes.io/zone: zone-c }
              status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
    takeaway:
      say: Hard rules must all pass on one node. Keep the one that matters most hard, and make the rest soft.
      docs: https://kubernetes.io/docs/concepts/scheduling-eviction/topology-spread-constraints/#example-conflicting-topologyspreadconstraints
      yaml: |
        topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels: { app: web }
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: web }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 4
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
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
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
  name: a2
  labels: { kubernetes.io/hostname: a2, topology.kubernetes.io/zone: zone-a }
status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
---
apiVersion: v1
kind: Node
metadata:
  name: a3
  labels: { kubernetes.io/hostname: a3, topology.kubernetes.io/zone: zone-a }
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
