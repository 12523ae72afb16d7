apiVersion: skewlab/v1
kind: Scenario
metadata: { name: a-zone-goes-dark }
spec:
  title: A zone goes dark
  notes: The day that you spread your pods for.
  duration: 10m
  events:
    - { at: 1m, outage: { zone: zone-c } }
  lesson:
    track: things-go-wrong
    order: 60
    panels: [why, domains]
    steps:
      - at: 50s
        say: >-
          `web` has 2 pods in each zone, and a hard zone rule with maxSkew 1. At 1:00, zone-c will lose its network
          for good.
        point: Zone/zone-c
        facts: [{ workload: Deployment/web, counts: [2, 2, 2] }]
      - say: Once zone-c is dark, how soon does Kubernetes make pods to replace the 2 that are lost?
        select: Node/c1
        predict:
          choices: [At once, In about a minute, In about 6 minutes, Never]
          answer: In about 6 minutes
          watch: 6m45s
          because: >-
            A silent node is tainted as unreachable after 50 seconds. Pods tolerate that taint for 5 minutes more, in
            case it comes back. They are evicted at 6:50, which is now moments away.
        facts:
          - { at: 1m49s, workload: Deployment/web, ready: 6 }
          - { at: 1m50s, workload: Deployment/web, ready: 4 }
          - { at: 6m49s, workload: Deployment/web, counts: [2, 2, 2], pending: 0 }
          - { at: 6m50s, workload: Deployment/web, pending: 2 }
      - say: The other zones have plenty of room. Where does the first replacement go?
        select: Pod/web-1-7
        predict:
          pod: web-1-7
          answer: Pending
          watch: 7m30s
          because: >-
            The dead node is still a Node, so zone-c is still a domain. Its evicted pods no longer count, so it has 0,
            and a third pod in another zone would be 3 ahead of it. The rule that saved 4 pods keeps the other 2 from
            coming back.
        facts: [{ workload: Deployment/web, ready: 4, pending: 2 }]
    goal:
      say: Get back to 6 Ready pods while zone-c is still dark, and keep a zone rule.
      by: 10m
      expectations:
        - { workload: Deployment/web, readyAtLeast: 6 }
        - { workload: Deployment/web, domainsAtLeast: 3, key: topology.kubernetes.io/zone, when: 30s }
      keep:
        rules: [{ workload: Deployment/web, key: topology.kubernetes.io/zone }]
        events: [{ action: outage, at: 1m }]
    hints:
      - The dead zone must stop counting, or the rule must bend. An unreachable node has a taint.
      - Press the pencil on the card for `web`, open Spread, set `nodeTaintsPolicy` to Honor, and Save.
    solutions:
      - say: >-
          With `nodeTaintsPolicy: Honor` the unreachable node is left out, and the minimum is that of the living
          zones.
        changes:
          - { object: Deployment/web, set: [spec, template, spec, topologySpreadConstraints, 0, nodeTaintsPolicy], to: Honor }
      - say: A soft rule lets the pods run wherever there is room.
        changes:
          - { object: Deployment/web, set: [spec, template, spec, topologySpreadConstraints, 0, whenUnsatisfiable], to: ScheduleAnyway }
      - say: Once its Node is deleted, zone-c is no domain.
        changes:
          - event: { at: 7m30s, delete: { object: Node/c1 } }
    takeaway:
      say: A dead zone still sets the minimum. Honour taints, go soft, or be ready to delete its nodes.
      docs: https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/#taint-based-evictions
      yaml: |
        topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          nodeTaintsPolicy: Honor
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
