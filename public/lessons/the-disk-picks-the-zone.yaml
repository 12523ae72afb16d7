apiVersion: skewlab/v1
kind: Scenario
metadata: { name: the-disk-picks-the-zone }
spec:
  title: Back to its disk
  notes: One group covers three zones. A returning pod needs the one with no node.
  duration: 15m
  events:
    - { at: 1m, scale: { workload: StatefulSet/db, replicas: 3 } }
  lesson:
    track: stateful-sets
    order: 10
    panels: [why]
    steps:
      - at: 45s
        point: Zone/zone-c
        say: >-
          Each pod of the StatefulSet `db` has its own disk, and a disk cannot leave its zone. `db` was scaled down to 2
          for the night. The disk of db-2 is still in zone-c, but the node there has gone.
        facts: [{ workload: StatefulSet/db, ready: 2, nodes: 2 }]
      - say: "`db` is about to go back to 3. The node group `general` covers all three zones, and may grow. Where will db-2 end up?"
        select: Pod/db-2
        predict:
          pod: db-2
          answer: Pending
          watch: 10m
          because: >-
            The autoscaler takes all of a group’s nodes to be alike, and tries the pod on a copy of one that it has
            seen. That copy is not in zone-c, so the disk rules it out, and the cloud is never asked.
        facts: [{ nodes: 2, pending: 1, event: NotTriggerScaleUp }]
    goal:
      say: Get all 3 pods running, each with the disk that it had.
      by: 15m
      expectations:
        - { workload: StatefulSet/db, readyAtLeast: 3 }
        - { workload: StatefulSet/db, domainsAtLeast: 3, key: topology.kubernetes.io/zone }
      keep:
        objects: [PersistentVolumeClaim/data-db-2, PersistentVolume/disk-c]
    hints:
      - The autoscaler can ask a group for a node, but not for a node in a given zone.
      - >-
        Press Add beside Node groups, and set the zone label to zone-c. To see the autoscaler ask for the node, open
        Scaling and set “Nodes at the start” to 0.
    solutions:
      - say: A group for zone-c alone has a template in that zone, so the autoscaler sees that it would help, even from zero.
        changes:
          - add:
              apiVersion: skewlab/v1
              kind: NodeGroup
              metadata: { name: general-c }
              spec:
                minSize: 0
                maxSize: 5
                size: 0
                pricePerHour: 0.192
                template:
                  metadata:
                    labels: { topology.kubernetes.io/zone: zone-c }
                  status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
      - say: If the group never has fewer than 3 nodes, the cloud keeps one in each zone. That lasts only while it keeps them even.
        changes:
          - { object: NodeGroup/general, set: [spec, minSize], to: 3 }
          - { object: NodeGroup/general, set: [spec, size], to: 3 }
    takeaway:
      say: >-
        With zonal disks, use one group for each zone. To scale from zero, its template needs the very label that the
        volumes ask for, which is often the storage driver’s own.
      docs: https://github.com/kubernetes/autoscaler/blob/master/cluster-autoscaler/cloudprovider/aws/README.md#auto-discovery-setup
      yaml: |
        # Tags on an AWS Auto Scaling group that has one zone
        k8s.io/cluster-autoscaler/node-template/label/topology.kubernetes.io/zone: eu-west-1c
        k8s.io/cluster-autoscaler/node-template/label/topology.ebs.csi.aws.com/zone: eu-west-1c
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: db }
spec:
  replicas: 2
  selector:
    matchLabels: { app: db }
  template:
    metadata:
      labels: { app: db }
    spec:
      containers:
        - { name: db, image: db, resources: { requests: { cpu: "1", memory: 4Gi } } }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], storageClassName: zonal, resources: { requests: { storage: 10Gi } } }
---
apiVersion: skewlab/v1
kind: NodeGroup
metadata: { name: general }
spec:
  minSize: 2
  maxSize: 5
  size: 2
  pricePerHour: 0.192
  zones: [zone-a, zone-b, zone-c]
  template:
    status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: zonal }
provisioner: disk.csi.example.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: data-db-0 }
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: zonal
  volumeName: disk-a
  resources: { requests: { storage: 10Gi } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: disk-a }
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: zonal
  capacity: { storage: 10Gi }
  csi: { driver: disk.csi.example.com, volumeHandle: disk-a }
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{ key: topology.kubernetes.io/zone, operator: In, values: [zone-a] }]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: data-db-1 }
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: zonal
  volumeName: disk-b
  resources: { requests: { storage: 10Gi } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: disk-b }
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: zonal
  capacity: { storage: 10Gi }
  csi: { driver: disk.csi.example.com, volumeHandle: disk-b }
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{ key: topology.kubernetes.io/zone, operator: In, values: [zone-b] }]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: data-db-2 }
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: zonal
  volumeName: disk-c
  resources: { requests: { storage: 10Gi } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: disk-c }
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: zonal
  capacity: { storage: 10Gi }
  csi: { driver: disk.csi.example.com, volumeHandle: disk-c }
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{ key: topology.kubernetes.io/zone, operator: In, values: [zone-c] }]
