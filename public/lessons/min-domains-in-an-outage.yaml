apiVersion: skewlab/v1
kind: Scenario
metadata: { name: min-domains-in-an-outage }
spec:
  title: minDomains meets an outage
  notes: Two good fixes in one rule, and the same dark zone.
  duration: 10m
  events:
    - { at: 1m, outage: { zone: zone-c } }
  lesson:
    track: things-go-wrong
    order: 70
    panels: [why, domains]
    steps:
      - at: 50s
        say: >-
          The zone rule of `web` honours taints, so a dead zone does not count. Someone has also added minDomains,
          which asks for at least 3 zones: a common way to make an autoscaler open them all.
        yaml: |
          - maxSkew: 1
            whenUnsatisfiable: DoNotSchedule
            nodeTaintsPolicy: Honor
            minDomains: 3
        facts: [{ workload: Deployment/web, counts: [2, 2, 2] }]
      - say: Now zone-c goes dark, and in time its 2 pods are evicted. How many pods are Ready after that?
        point: Zone/zone-c
        select: Pod/web-1-7
        predict:
          choices: ["2", "4", "5", "6"]
          answer: "4"
          watch: 7m30s
          because: >-
            Without zone-c there are 2 domains. With fewer than minDomains, the minimum is taken as 0, just as if the
            dead zone still counted. The 4 running pods stay, and both replacements wait. One fix has undone the
            other.
        facts: [{ workload: Deployment/web, ready: 4, pending: 2 }]
    goal:
      say: Get back to 6 Ready pods while zone-c is still dark, and keep the rule hard.
      by: 10m
      expectations:
        - { workload: Deployment/web, readyAtLeast: 6 }
        - { workload: Deployment/web, domainsAtLeast: 3, key: topology.kubernetes.io/zone, when: 30s }
      keep:
        rules: [{ workload: Deployment/web, key: topology.kubernetes.io/zone, hard: true }]
        events: [{ action: outage, at: 1m }]
    hints:
      - How many zones can you count on in an outage? Or how many pods must each of them then hold?
      - Press the pencil on the card for `web`, open Spread, set minDomains to 2, and Save. Or raise maxSkew to 3.
    solutions:
      - say: >-
          `minDomains: 2` still forbids a single zone, and is met while one is dark.
        changes:
          - { object: Deployment/web, set: [spec, template, spec, topologySpreadConstraints, 0, minDomains], to: 2 }
      - say: With the minimum at 0, maxSkew is the most that a zone may hold, and 3 is enough.
        changes:
          - { object: Deployment/web, set: [spec, template, spec, topologySpreadConstraints, 0, maxSkew], to: 3 }
    takeaway:
      say: Set minDomains to the number of zones that you will have on a bad day.
      docs: https://kubernetes.io/docs/concepts/scheduling-eviction/topology-spread-constraints/#spread-constraint-definition
      yaml: |
        topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          nodeTaintsPolicy: Honor
          minDomains: 2
          labelSelector:
            matchLabels: { app: web }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 6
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
          nodeTaintsPolicy: Honor
          minDomains: 3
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
