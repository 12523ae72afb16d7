apiVersion: skewlab/v1
kind: Scenario
metadata: { name: a-rule-from-another-app }
spec:
  title: A rule copied from another app
  notes: It passed review, and the API server took it without a word.
  duration: 2m
  events:
    - { at: 20s, scale: { workload: Deployment/web, replicas: 6 } }
  lesson:
    track: things-go-wrong
    order: 10
    panels: [why]
    steps:
      - at: 15s
        say: >-
          Three empty nodes: a1 has 32 CPUs, and the others 2 each. `web` is about to start, with a hard rule over
          nodes that was copied from another app.
        point: Node/a1
        facts: [{ workload: Deployment/web, nodes: 3, ready: 0 }]
      - say: >-
          Its 6 pods are labelled `app: web`. Read the rule. Where do they end up?
        yaml: |
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
            labelSelector:
              matchLabels: { name: web }
        select: Pod/web-1-6
        predict:
          choices:
            - 2 on each node
            - 1 on each node, and 3 Pending
            - All 6 on a1
            - All 6 Pending
          answer: All 6 on a1
          watch: 40s
          because: >-
            A rule counts the pods that its labelSelector matches, and none has the label `name: web`. Every count
            stays 0, so every node passes, and the roomiest wins each time. Having a rule also turns off the default
            spreading.
        facts: [{ workload: Deployment/web, counts: [6, 0, 0], pending: 0 }]
    goal:
      say: Make the rule work, so that each node gets 2 pods.
      by: 2m
      expectations:
        - { workload: Deployment/web, readyAtLeast: 6 }
        - { workload: Deployment/web, skewAtMost: 0, key: kubernetes.io/hostname }
        - { workload: Deployment/web, domainsAtLeast: 3, key: kubernetes.io/hostname }
      keep:
        rules: [{ workload: Deployment/web, key: kubernetes.io/hostname, hard: true }]
    hints:
      - The selector has to match the labels of the pods themselves.
      - >-
        Press the pencil on the card for `web` and open Spread. Scroll to “It counts pods with these labels”, change
        `name` to `app`, and Save.
    solutions:
      - say: >-
          With `app: web` as its selector, the rule counts the pods that it is meant to spread.
        changes:
          - { object: Deployment/web, set: [spec, template, spec, topologySpreadConstraints, 0, labelSelector, matchLabels], to: { app: web } }
      - say: Or give the pods the label that the rule looks for.
        changes:
          - { object: Deployment/web, set: [spec, template, metadata, labels, name], to: web }
    takeaway:
      say: A selector that matches nothing is no error, and leaves nothing Pending. Check it against the pod’s own labels.
      docs: https://kubernetes.io/docs/concepts/scheduling-eviction/topology-spread-constraints/#implicit-conventions
      yaml: |
        metadata:
          labels: { app: web }
        spec:
          topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
            labelSelector:
              matchLabels: { app: web }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 0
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
            matchLabels: { name: web }
---
apiVersion: v1
kind: Node
metadata:
  name: a1
  labels: { kubernetes.io/hostname: a1, topology.kubernetes.io/zone: zone-a }
status: { allocatable: { cpu: "32", memory: 128Gi, pods: "110" } }
---
apiVersion: v1
kind: Node
metadata:
  name: b1
  labels: { kubernetes.io/hostname: b1, topology.kubernetes.io/zone: zone-b }
status: { allocatable: { cpu: "2", memory: 8Gi, pods: "110" } }
---
apiVersion: v1
kind: Node
metadata:
  name: c1
  labels: { kubernetes.io/hostname: c1, topology.kubernetes.io/zone: zone-c }
status: { allocatable: { cpu: "2", memory: 8Gi, pods: "110" } }
