apiVersion: skewlab/v1
kind: Scenario
metadata: { name: what-a-domain-is }
spec:
  title: What a domain is
  notes: Spread over what? One node label decides.
  duration: 2m
  events:
    - { at: 20s, scale: { workload: Deployment/web, replicas: 8 } }
  lesson:
    track: first-steps
    order: 10
    panels: [why]
    steps:
      - at: 15s
        say: >-
          Each card is a node, and each numbered dot is one pod of the app `web`. Nodes carry labels, and the nodes
          that share a label’s value are a domain. By the zone label there are 2 domains, a column each.
        point: Zone/zone-a
        facts: [{ workload: Deployment/web, key: topology.kubernetes.io/zone, counts: [3, 1] }]
      - say: >-
          These are the same nodes, sorted by the hostname label. No two share a value, so each node is a domain of
          its own, and there are 4.
        columns: kubernetes.io/hostname
        facts: [{ workload: Deployment/web, key: kubernetes.io/hostname, counts: [1, 1, 1, 1] }]
      - say: >-
          A spread rule names one label, its topologyKey, and keeps pods even over that label’s domains. With this
          rule, `web` grows to 8 pods. How many will be in zone-b?
        yaml: |
          topologySpreadConstraints:
          - topologyKey: kubernetes.io/hostname
        point: Zone/zone-b
        predict:
          choices: ["1", "2", "4"]
          answer: "2"
          watch: 40s
          because: >-
            The rule evens out nodes, 2 pods on each, and knows nothing of zones. So 6 of the 8 pods are in zone-a,
            and would all be lost with it.
        facts:
          - { workload: Deployment/web, key: kubernetes.io/hostname, counts: [2, 2, 2, 2] }
          - { workload: Deployment/web, key: topology.kubernetes.io/zone, counts: [6, 2] }
    goal:
      say: Get 4 pods into each zone, so that the gap between them, the skew, is 0.
      by: 2m
      expectations:
        - { workload: Deployment/web, readyAtLeast: 8 }
        - { workload: Deployment/web, skewAtMost: 0, key: topology.kubernetes.io/zone }
        - { workload: Deployment/web, domainsAtLeast: 2, key: topology.kubernetes.io/zone }
      keep:
        rules: [{ workload: Deployment/web }]
    hints:
      - The rule is about the wrong label.
      - >-
        Under Workloads, press the pencil on `web` and open Spread. Set topologyKey to `topology.kubernetes.io/zone`,
        and Save.
    solutions:
      - say: With the zone label as its topologyKey, the rule evens out zones, however many nodes each has.
        changes:
          - { object: Deployment/web, set: [spec, template, spec, topologySpreadConstraints, 0, topologyKey], to: topology.kubernetes.io/zone }
      - say: With as many nodes in each zone, even nodes make even zones.
        changes:
          - event: { at: 40s, moveNode: { node: a3, zone: zone-b } }
    takeaway:
      say: Spread over the label of the thing that you fear losing.
      docs: https://kubernetes.io/docs/concepts/scheduling-eviction/topology-spread-constraints/#node-labels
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
  replicas: 4
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers:
        - { name: web, image: web, resources: { requests: { cpu: 250m, memory: 1Gi } } }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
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
