apiVersion: skewlab/v1
kind: Scenario
metadata: { name: spread-pins-every-node }
spec:
  title: Scaling down under a spread
  notes: Five small pods on five idle nodes, with a hard spread by hostname.
  duration: 40m
  lesson:
    track: cluster-autoscaler
    order: 80
    panels: [why, nodes]
    steps:
      - at: 30s
        say: >-
          `web` has 5 small pods on 5 nodes, under a hard spread by hostname with `maxSkew: 1`. Fewer nodes would obey it
          too: even two, the group’s minimum, with 3 pods and 2. The autoscaler removes idle nodes, and every pod may be
          evicted. How many nodes are left after half an hour?
        yaml: |
          maxSkew: 1
          topologyKey: …/hostname
          whenUnsatisfiable: DoNotSchedule
        select: Node/general-1
        predict:
          choices: ["2", "3", "4", "5"]
          answer: "5"
          watch: 30m
          because: >-
            To try a removal, the autoscaler lifts the node’s pods off and taints it, but leaves it in the cluster. That
            empty node is a domain with 0 pods, so on any other node the sum is 1 + 1 − 0 = 2, above maxSkew.
        facts: [{ workload: Deployment/web, counts: [1, 1, 1, 1, 1], nodes: 5, node: general-1, stays: NoPlaceToMovePods }]
      - point: Node/general-1
        select: Node/general-1
        say: >-
          Every node fails the same trial, at every recheck. The layout that would result is legal, but the autoscaler
          never gets to see it. A hard spread by zone keeps the last node of each zone in the same way.
        facts: [{ node: general-5, stays: NoPlaceToMovePods }]
    goal:
      say: Start with five nodes, and have the autoscaler bring them down to three or fewer. Keep the rule hard.
      at: 1m
      by: 40m
      expectations:
        - { nodesAtMost: 3 }
        - { workload: Deployment/web, readyAtLeast: 5 }
        - { workload: Deployment/web, domainsAtLeast: 5, key: kubernetes.io/hostname, when: 50s }
      keep:
        rules: [{ workload: Deployment/web, key: kubernetes.io/hostname, hard: true }]
    hints:
      - The node on trial has a taint. Can the rule be told not to count such a node?
      - Press the pencil on the card for `web`, open Spread, and set `nodeTaintsPolicy` to Honor.
    solutions:
      - say: "With `nodeTaintsPolicy: Honor` the tainted node is no domain, so the minimum is that of the nodes that stay."
        changes:
          - { object: Deployment/web, set: [spec, template, spec, topologySpreadConstraints, 0, nodeTaintsPolicy], to: Honor }
      - say: A larger maxSkew leaves room above the empty node’s 0, at the price of a looser spread at all times.
        changes:
          - { object: Deployment/web, set: [spec, template, spec, topologySpreadConstraints, 0, maxSkew], to: 3 }
    takeaway:
      say: "Give a hard spread `nodeTaintsPolicy: Honor`, or the last node of each domain may never be scaled down."
      docs: https://kubernetes.io/docs/concepts/scheduling-eviction/topology-spread-constraints/#spread-constraint-definition
      yaml: |
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
            nodeTaintsPolicy: Honor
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
        - { name: web, image: web, resources: { requests: { cpu: 250m, memory: 1Gi } } }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels: { app: web }
---
apiVersion: skewlab/v1
kind: NodeGroup
metadata: { name: general }
spec:
  minSize: 2
  maxSize: 5
  size: 5
  pricePerHour: 0.192
  template:
    metadata:
      labels: { topology.kubernetes.io/zone: zone-a }
    status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
