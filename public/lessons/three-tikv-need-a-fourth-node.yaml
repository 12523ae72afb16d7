apiVersion: skewlab/v1
kind: Scenario
metadata: { name: three-tikv-need-a-fourth-node }
spec:
  title: A TiKV node dies
  notes: Three copies of the data on three machines’ own disks, and one machine dies.
  duration: 15m
  events:
    - { at: 2m, outage: { node: c1 } }
  lesson:
    track: stateful-sets
    order: 20
    panels: [why]
    steps:
      - at: 1m30s
        point: Node/c1
        say: >-
          TiKV is the storage of the database TiDB. Its 3 members each keep a copy of the data on their node’s own disk,
          and TiDB’s scheduler has put them on different nodes. At 2:00, c1 dies for good.
        facts: [{ workload: StatefulSet/basic-tikv, ready: 3, key: kubernetes.io/hostname, counts: [1, 1, 1] }]
      - at: 6m
        point: Node/c1
        say: >-
          The member on c1 cannot move, as its disk died with the node. So once it has been down for 5 minutes, TiDB’s
          operator adds a fourth member, with a new disk, to copy the data to. A real cluster is slower, as by default
          it takes 30 minutes to call a member down.
        facts: [{ workload: StatefulSet/basic-tikv, ready: 2 }, { at: 7m, event: down for 5 minutes }]
      - say: Both of the other nodes have room for it. Where will the new member go?
        select: Pod/basic-tikv-3
        predict:
          pod: basic-tikv-3
          by: node
          answer: Pending
          watch: 9m
          because: >-
            TiDB’s scheduler allows 1 member on each node until they are on three, and the failed one does not count.
            If one machine held two of the three copies, losing it would lose the majority. So the database runs on 2
            copies, with none to spare.
        facts: [{ workload: StatefulSet/basic-tikv, ready: 2, pending: 1 }]
    goal:
      say: End with 3 members Ready on three different nodes, although c1 dies.
      by: 15m
      expectations:
        - { workload: StatefulSet/basic-tikv, readyAtLeast: 3 }
        - { workload: StatefulSet/basic-tikv, domainsAtLeast: 3, key: kubernetes.io/hostname }
      keep:
        events: [{ action: outage, at: 2m }]
    hints:
      - The rule is right. What is missing is a place where it allows the new member.
      - Press “+ Node” in any zone, and add it either now or from the start.
    solutions:
      - say: A spare node takes the new member as soon as the operator makes it.
        changes:
          - event:
              at: 1m
              apply:
                apiVersion: v1
                kind: Node
                metadata:
                  name: c2
                  labels: { kubernetes.io/hostname: c2, topology.kubernetes.io/zone: zone-c }
                status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
      - say: A node added after the failure works too, but the data has only two copies until someone adds it.
        changes:
          - event:
              at: 12m
              apply:
                apiVersion: v1
                kind: Node
                metadata:
                  name: c2
                  labels: { kubernetes.io/hostname: c2, topology.kubernetes.io/zone: zone-c }
                status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
    takeaway:
      say: >-
        With local disks, keep one more node than you have copies, with a free volume on it. Afterwards, retire the dead
        store and delete its claim, which still points at the lost disk.
      docs: https://docs.pingcap.com/tidb-in-kubernetes/stable/use-auto-failover/
      yaml: |
        # In the TidbCluster. Each fail-over member needs a node to go to.
        spec:
          tikv:
            replicas: 3
            maxFailoverCount: 1
---
# PD and the SQL layer are left out, to keep the board small.
apiVersion: pingcap.com/v1alpha1
kind: TidbCluster
metadata: { name: basic }
spec:
  schedulerName: tidb-scheduler
  tikv:
    replicas: 3
    storageClassName: local
    requests: { cpu: "1", memory: 4Gi, storage: 100Gi }
---
# Each volume is a directory on one node.
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: local }
provisioner: rancher.io/local-path
volumeBindingMode: WaitForFirstConsumer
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
