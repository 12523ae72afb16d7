apiVersion: skewlab/v1
kind: Scenario
metadata: { name: the-node-you-cannot-use }
spec:
  title: The node you cannot use
  notes: Three workers, and a control plane that takes no pods.
  duration: 2m
  events:
    - { at: 20s, scale: { workload: Deployment/web, replicas: 7 } }
  lesson:
    track: things-go-wrong
    order: 20
    panels: [why]
    columns: kubernetes.io/hostname
    steps:
      - at: 15s
        say: >-
          The node `control` has a taint, which keeps `web` off it. `web` has a hard rule over nodes with maxSkew 1,
          and one pod on each of the 3 workers.
        point: Node/control
        facts: [{ workload: Deployment/web, counts: [1, 1, 1] }]
      - say: >-
          `web` grows to 7, and each worker has room for all of them. How many will run?
        select: Pod/web-1-4
        predict:
          choices: ["3", "4", "6", "7"]
          answer: "3"
          watch: 40s
          because: >-
            By default a rule ignores taints when it lists its domains. `control` counts, with 0 pods for ever, so the
            minimum is 0 and no worker may hold more than 1. The other 4 pods wait.
        facts: [{ workload: Deployment/web, ready: 3, pending: 4 }]
    goal:
      say: Get all 7 running, evenly, and keep the rule hard.
      by: 2m
      expectations:
        - { workload: Deployment/web, readyAtLeast: 7 }
        - { workload: Deployment/web, skewAtMost: 1, key: kubernetes.io/hostname }
      keep:
        objects: [Node/control]
        rules: [{ workload: Deployment/web, key: kubernetes.io/hostname, hard: true }]
    hints:
      - Make the rule leave `control` out of its domains.
      - Press the pencil on the card for `web`, open Spread, set `nodeTaintsPolicy` to Honor, and Save.
    solutions:
      - say: >-
          With `nodeTaintsPolicy: Honor`, a node whose taint the pod does not tolerate is no domain.
        changes:
          - { object: Deployment/web, set: [spec, template, spec, topologySpreadConstraints, 0, nodeTaintsPolicy], to: Honor }
      - say: A rule honours the pod’s node selector by default, so selecting the workers works too.
        changes:
          - { object: Deployment/web, set: [spec, template, spec, nodeSelector], to: { role: worker } }
    takeaway:
      say: A node that your pods cannot use still sets the minimum, unless you tell the rule to leave it out.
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
apiVersion: v1
kind: Node
metadata:
  name: control
  labels: { kubernetes.io/hostname: control, topology.kubernetes.io/zone: zone-a }
spec:
  taints: [{ key: node-role.kubernetes.io/control-plane, effect: NoSchedule }]
status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
---
apiVersion: v1
kind: Node
metadata:
  name: w1
  labels: { kubernetes.io/hostname: w1, topology.kubernetes.io/zone: zone-a, role: worker }
status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
---
apiVersion: v1
kind: Node
metadata:
  name: w2
  labels: { kubernetes.io/hostname: w2, topology.kubernetes.io/zone: zone-b, role: worker }
status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
---
apiVersion: v1
kind: Node
metadata:
  name: w3
  labels: { kubernetes.io/hostname: w3, topology.kubernetes.io/zone: zone-c, role: worker }
status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
