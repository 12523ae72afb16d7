apiVersion: skewlab/v1
kind: Scenario
metadata: { name: the-remembered-verdict }
spec:
  title: The forgotten debug pod
  notes: One pod keeps a node. You delete it, and start the clock.
  duration: 25m
  events:
    - { at: 6m, delete: { object: Pod/debug } }
  lesson:
    track: cluster-autoscaler
    order: 70
    panels: [why, nodes]
    steps:
      - at: 5m30s
        point: Node/general-2
        say: >-
          Someone left the pod `debug` on general-2. No controller would make it again, so the autoscaler will not evict
          it, and the node stays.
        facts: [{ node: general-2, stays: NotReplicated }]
      - say: At 6:00 you delete `debug`. A node must be unneeded for 10 minutes before it goes. When does general-2 go?
        predict:
          choices: [At once, At about 16:00, At about 20:00, Never]
          answer: At about 20:00
          watch: 21m
          because: The 10 minutes began at 10:00, not at 6:00. The next step goes back to see why.
        facts:
          - { at: 20m, nodes: 2 }
          - { at: 10m10s, node: general-2, stays: NotUnneededLongEnough }
          - { node: general-2, stays: gone }
      - at: 8m
        point: Node/general-2
        select: Node/general-2
        say: >-
          Here the node is empty, yet still blocked by `debug`. Trying out a removal is slow, so the autoscaler remembers
          a failure for 5 minutes. It last looked at 5:00, and nothing makes it look again before 10:00.
        facts: [{ node: general-2, stays: NotReplicated }, { at: 9m59s, node: general-2, stays: NotReplicated }]
    goal:
      say: Have general-2 gone by 18:00, without cutting the debugging short.
      by: 18m
      expectations:
        - { nodesAtMost: 1 }
        - { workload: Deployment/web, readyAtLeast: 1 }
        - { readyAtLeast: 2, when: 5m50s }
      keep:
        events: [{ action: delete, at: 6m }]
    hints:
      - Two waits add up here, 5 minutes until the autoscaler looks again and 10 while the node is unneeded. Either can be shorter.
      - Press Flags beside Node groups, search for “recheck”, and set it to `1m`.
    solutions:
      - say: With a memory of 1 minute the empty node is noticed almost at once, for a little more work in each loop.
        changes:
          - { object: Scenario, set: [spec, clusterAutoscaler, unremovable-node-recheck-timeout], to: 1m }
      - say: A shorter time unneeded makes up for the memory, but gives up every idle node sooner.
        changes:
          - { object: Scenario, set: [spec, clusterAutoscaler, scale-down-unneeded-time], to: 5m }
    takeaway:
      say: After you unblock a node, allow for the recheck and the time unneeded, 15 minutes by default, before you decide that it did not work.
      docs: https://github.com/kubernetes/autoscaler/blob/master/cluster-autoscaler/FAQ.md#i-have-a-couple-of-nodes-with-low-utilization-but-they-are-not-scaled-down-why
      yaml: |
        # The autoscaler’s container
        args:
          - --unremovable-node-recheck-timeout=1m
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
        - { name: web, image: web, resources: { requests: { cpu: "3", memory: 1Gi } } }
---
apiVersion: v1
kind: Pod
metadata: { name: debug }
spec:
  nodeName: general-2
  containers:
    - { name: debug, image: debug, resources: { requests: { cpu: 250m, memory: 1Gi } } }
---
apiVersion: skewlab/v1
kind: NodeGroup
metadata: { name: general }
spec:
  minSize: 1
  maxSize: 5
  size: 2
  pricePerHour: 0.192
  template:
    metadata:
      labels: { topology.kubernetes.io/zone: zone-a }
    status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
