apiVersion: skewlab/v1
kind: Scenario
metadata: { name: four-reasons-to-stay }
spec:
  title: Four idle nodes
  notes: Four ordinary workloads, and all of them would fit on one node.
  duration: 45m
  lesson:
    track: cluster-autoscaler
    order: 60
    panels: [why, nodes]
    steps:
      - at: 30s
        say: >-
          Each of these 4 nodes runs one small pod, and the DaemonSet `logs`, which never keeps a node. The autoscaler
          may remove a node once it has been no more than half used for 10 minutes. One node could hold all of this. How
          many are left after 20 minutes?
        predict:
          choices: ["1", "2", "3", "4"]
          answer: "4"
          watch: 20m
          because: Before it removes a node, the autoscaler checks that each pod may be evicted and has somewhere to go. On every node, one pod fails.
        facts: [{ at: 30s, nodes: 4, ready: 8 }, { nodes: 4 }]
      - point: Node/general-1
        select: Node/general-1
        say: "On general-1, `api` has 1 replica, and a disruption budget that needs 1 available. That allows no eviction, ever."
        facts: [{ node: general-1, stays: NotEnoughPdb }, { workload: Deployment/api, ready: 1 }]
      - point: Node/general-2
        select: Node/general-2
        say: "On general-2, `cache` keeps files in an `emptyDir`. They would be lost with the node, and nobody has said that this is fine."
        facts: [{ node: general-2, stays: LocalStorageRequested }]
      - point: Node/general-3
        select: Node/general-3
        say: >-
          On general-3, `db` may be evicted, but its volume is a disk in this very machine, so it fits nowhere else. No annotation
          changes that. Only moving the data would.
        facts: [{ node: general-3, stays: NoPlaceToMovePods }]
      - point: Node/general-4
        select: Node/general-4
        say: >-
          On general-4, `dns` is in kube-system and has no disruption budget. The autoscaler cannot tell if it is safe to evict, and
          leaves it alone until the pod is an hour old.
        facts: [{ node: general-4, stays: UnmovableKubeSystemPod }, { at: 1h6m, node: general-4, stays: NotUnneededLongEnough }]
    goal:
      say: Start with four nodes, and have the autoscaler bring them down to one, with every workload still running.
      at: 1m
      by: 45m
      expectations:
        - { nodesAtMost: 1 }
        - { workload: Deployment/kube-system/dns, readyAtLeast: 1 }
        - { workload: Deployment/cache, readyAtLeast: 1 }
        - { workload: Deployment/api, readyAtLeast: 1 }
        - { workload: StatefulSet/db, readyAtLeast: 1 }
        - { workload: DaemonSet/logs, readyAtLeast: 4, when: 50s }
      keep:
        objects: [PodDisruptionBudget/api]
    hints:
      - The node with the disk has to be the one that stays. Each of the other three needs its own cure.
      - Give `api` a second replica. Then choose the card for `dns`, press its pencil, open Rollout and budget, and tick “It has a disruption budget”.
      - On the same tab for `cache`, set “Safe to evict” to true.
    solutions:
      - say: A budget for `dns`, the safe-to-evict annotation on `cache`, and a second replica of `api`.
        changes:
          - add:
              apiVersion: policy/v1
              kind: PodDisruptionBudget
              metadata: { name: dns, namespace: kube-system }
              spec: { maxUnavailable: 1, selector: { matchLabels: { app: dns } } }
          - object: Deployment/cache
            set: [spec, template, metadata, annotations, cluster-autoscaler.kubernetes.io/safe-to-evict]
            to: "true"
          - { object: Deployment/api, set: [spec, replicas], to: 2 }
      - say: Two flags lift the checks on `dns` and `cache` for the whole cluster, and `api` accepts a moment with no pod.
        changes:
          - { object: Scenario, set: [spec, clusterAutoscaler, skip-nodes-with-system-pods], to: false }
          - { object: Scenario, set: [spec, clusterAutoscaler, skip-nodes-with-local-storage], to: false }
          - { object: PodDisruptionBudget/api, set: [spec, minAvailable], to: 0 }
    takeaway:
      say: Find each node’s own reason before you change anything. No one setting frees them all.
      docs: https://github.com/kubernetes/autoscaler/blob/master/cluster-autoscaler/FAQ.md#what-types-of-pods-can-prevent-ca-from-removing-a-node
      yaml: |
        # On the pod template of a workload whose emptyDir may be lost
        metadata:
          annotations:
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: dns, namespace: kube-system }
spec:
  replicas: 1
  selector:
    matchLabels: { app: dns }
  template:
    metadata:
      labels: { app: dns }
    spec:
      containers:
        - { name: dns, image: dns, resources: { requests: { cpu: 500m, memory: 1Gi } } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: cache }
spec:
  replicas: 1
  selector:
    matchLabels: { app: cache }
  template:
    metadata:
      labels: { app: cache }
    spec:
      containers:
        - { name: cache, image: cache, resources: { requests: { cpu: 500m, memory: 1Gi } } }
      volumes: [{ name: scratch, emptyDir: {} }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: api }
spec:
  replicas: 1
  selector:
    matchLabels: { app: api }
  template:
    metadata:
      labels: { app: api }
    spec:
      containers:
        - { name: api, image: api, resources: { requests: { cpu: 500m, memory: 1Gi } } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: api }
spec:
  minAvailable: 1
  selector:
    matchLabels: { app: api }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: db }
spec:
  replicas: 1
  selector:
    matchLabels: { app: db }
  template:
    metadata:
      labels: { app: db }
    spec:
      containers:
        - { name: db, image: db, resources: { requests: { cpu: 500m, memory: 1Gi } } }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], storageClassName: local, resources: { requests: { storage: 10Gi } } }
---
# Each volume is a directory on one node.
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: local }
provisioner: rancher.io/local-path
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: logs }
spec:
  selector:
    matchLabels: { app: logs }
  template:
    metadata:
      labels: { app: logs }
    spec:
      containers:
        - { name: logs, image: logs, resources: { requests: { cpu: 100m, memory: 128Mi } } }
---
apiVersion: skewlab/v1
kind: NodeGroup
metadata: { name: general }
spec:
  minSize: 1
  maxSize: 5
  size: 4
  pricePerHour: 0.192
  zones: [zone-a, zone-b, zone-c]
  template:
    status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
