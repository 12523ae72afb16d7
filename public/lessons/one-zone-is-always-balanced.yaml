apiVersion: skewlab/v1
kind: Scenario
metadata: { name: one-zone-is-always-balanced }
spec:
  title: Three zones, one node
  notes: A hard spread by zone, and two node groups that are still empty.
  duration: 15m
  events:
    - { at: 30s, scale: { workload: Deployment/web, replicas: 3 } }
  lesson:
    track: cluster-autoscaler
    order: 10
    panels: [why, domains]
    steps:
      - at: 20s
        point: Zone/zone-b
        say: >-
          Each zone has a node group: a set of like machines, which the Cluster Autoscaler can grow. To save money,
          those in zone-b and zone-c have no nodes yet. `web` has 1 pod, and a hard spread by zone with
          `maxSkew: 1`.
        yaml: |
          maxSkew: 1
          topologyKey: …/zone
          whenUnsatisfiable: DoNotSchedule
        facts: [{ workload: Deployment/web, ready: 1, nodes: 1 }]
      - say: "`web` is about to grow to 3. Where will its pods be in five minutes?"
        select: Pod/web-1-3
        predict:
          choices:
            - One in each zone, on new nodes
            - One in zone-a, and two Pending
            - All three in zone-a
          answer: All three in zone-a
          watch: 5m
          because: >-
            The scheduler learns of a zone only from the labels of nodes. It sees one domain, which is both the fullest
            and the emptiest, so the skew is always 0.
        facts: [{ workload: Deployment/web, counts: [3, 0, 0], nodes: 1 }]
      - point: Pending
        say: >-
          The autoscaler knows of all three zones, but it adds a node only for a pod that is Pending. None ever was, so
          it has nothing to do. If zone-a fails, all of `web` goes with it.
        facts: [{ pending: 0 }]
    goal:
      say: Get a pod of `web` running in each of the three zones.
      by: 15m
      expectations:
        - { workload: Deployment/web, domainsAtLeast: 3, key: topology.kubernetes.io/zone }
        - { workload: Deployment/web, readyAtLeast: 3 }
      keep:
        rules: [{ workload: Deployment/web, key: topology.kubernetes.io/zone }]
    hints:
      - Either the pods must refuse to share a zone, so that they go Pending, or the other zones must have nodes from the start.
      - Press the pencil on the card for `web`, open Spread, set `minDomains` to the number of zones, and press Save.
    solutions:
      - say: >-
          With `minDomains: 3` the minimum is taken as 0 until three zones have nodes. Two pods go Pending, and the
          autoscaler opens a zone for each.
        changes:
          - { object: Deployment/web, set: [spec, template, spec, topologySpreadConstraints, 0, minDomains], to: 3 }
      - say: A node kept in every zone makes every zone a domain. You pay for it even when it is idle.
        changes:
          - { object: NodeGroup/general-b, set: [spec, minSize], to: 1 }
          - { object: NodeGroup/general-b, set: [spec, size], to: 1 }
          - { object: NodeGroup/general-c, set: [spec, minSize], to: 1 }
          - { object: NodeGroup/general-c, set: [spec, size], to: 1 }
    takeaway:
      say: >-
        A zone with no node is no domain. Where groups scale from zero, set `minDomains`, and see that each group’s
        template has its zone label.
      docs: https://kubernetes.io/docs/concepts/scheduling-eviction/topology-spread-constraints/#known-limitations
      yaml: |
        topologySpreadConstraints:
          - maxSkew: 1
            minDomains: 3
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: DoNotSchedule
            labelSelector:
              matchLabels: { app: web }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 1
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
apiVersion: skewlab/v1
kind: NodeGroup
metadata: { name: general-a }
spec:
  minSize: 0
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
  minSize: 0
  maxSize: 5
  size: 0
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
  minSize: 0
  maxSize: 5
  size: 0
  pricePerHour: 0.192
  template:
    metadata:
      labels: { topology.kubernetes.io/zone: zone-c }
    status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
