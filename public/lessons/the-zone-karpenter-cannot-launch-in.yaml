apiVersion: skewlab/v1
kind: Scenario
metadata: { name: the-zone-karpenter-cannot-launch-in }
spec:
  title: Another team’s zone
  notes: One pool has two zones. Another pool, which the pods never use, names a third.
  duration: 10m
  zones: [zone-a, zone-b, zone-c]
  events:
    - { at: 30s, scale: { workload: Deployment/web, replicas: 4 } }
  lesson:
    track: karpenter
    order: 20
    panels: [why, domains]
    steps:
      - at: 10s
        point: Zone/zone-c
        say: >-
          `web` selects the pool `apps`, which launches in zone-a and zone-b, and has a hard spread by zone with
          `maxSkew: 1`. Zone-c has no nodes. Only another team’s pool, `batch`, could launch there.
        yaml: |
          nodeSelector:
            karpenter.sh/nodepool: apps
        facts: [{ nodes: 0 }]
      - say: "`web` is about to get 4 pods, and two in each of its zones would be even. How many will run?"
        select: Pod/web-1-4
        predict:
          choices: ["0", "2", "3", "4"]
          answer: "2"
          watch: 3m
          because: >-
            Karpenter takes its domains from every pool, even one that the pod cannot use. It counts zone-c at 0, so the
            next pod has to go there, and `apps` cannot launch there.
        facts: [{ workload: Deployment/web, ready: 2, pending: 2, counts: [1, 1] }]
      - point: Pending
        select: Pod/web-1-4
        say: >-
          The scheduler counts only zones that have nodes, and would take these 2 pods in either. But the nodes were
          sized for one pod each, and Karpenter will launch no more. The Why panel has both programs’ views.
        facts: [{ at: 10m, workload: Deployment/web, pending: 2, nodes: 2 }]
    goal:
      say: Get all 4 pods running under a hard spread by zone. The other team keeps its pool.
      by: 10m
      expectations:
        - { workload: Deployment/web, readyAtLeast: 4 }
        - { workload: Deployment/web, skewAtMost: 1, key: topology.kubernetes.io/zone }
      keep:
        objects: [NodePool/batch]
        rules: [{ workload: Deployment/web, key: topology.kubernetes.io/zone, hard: true }]
    hints:
      - Karpenter takes the minimum over the zones that the pod itself allows. Choosing a pool does not narrow them.
      - >-
        Press the pencil on the card for `web`, open Nodes, and add a term to Required node affinity, with the Values
        `zone-a, zone-b`. Or choose Edit… in the menu of the pool `apps`, and add zone-c to its zones.
    solutions:
      - say: Node affinity for the two zones takes zone-c out of the minimum.
        changes:
          - object: Deployment/web
            set: [spec, template, spec, affinity, nodeAffinity, requiredDuringSchedulingIgnoredDuringExecution]
            to:
              nodeSelectorTerms:
                - matchExpressions: [{ key: topology.kubernetes.io/zone, operator: In, values: [zone-a, zone-b] }]
      - say: If `apps` may launch in zone-c, the count there can rise.
        changes:
          - { object: NodePool/apps, set: [spec, template, spec, requirements, 0, values], to: [zone-a, zone-b, zone-c] }
    takeaway:
      say: Where pools cover different zones, name a workload’s zones on its own pods.
      docs: https://karpenter.sh/docs/concepts/scheduling/#topology-spread
      yaml: |
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
                - matchExpressions:
                    - key: topology.kubernetes.io/zone
                      operator: In
                      values: [zone-a, zone-b]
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
        - { name: web, image: web, resources: { requests: { cpu: 1500m, memory: 512Mi } } }
      nodeSelector: { karpenter.sh/nodepool: apps }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels: { app: web }
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: { name: apps }
spec:
  template:
    spec:
      nodeClassRef: { group: karpenter.k8s.aws, kind: EC2NodeClass, name: default }
      requirements:
        - { key: topology.kubernetes.io/zone, operator: In, values: [zone-a, zone-b] }
        - { key: karpenter.sh/capacity-type, operator: In, values: [on-demand] }
        - { key: karpenter.k8s.aws/instance-family, operator: In, values: [c6i] }
  disruption: { consolidateAfter: 1m }
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: { name: batch }
spec:
  template:
    spec:
      nodeClassRef: { group: karpenter.k8s.aws, kind: EC2NodeClass, name: default }
      requirements:
        - { key: topology.kubernetes.io/zone, operator: In, values: [zone-c] }
        - { key: karpenter.sh/capacity-type, operator: In, values: [on-demand] }
        - { key: karpenter.k8s.aws/instance-family, operator: In, values: [c6i] }
  disruption: { consolidateAfter: 1m }
