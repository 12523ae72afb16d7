apiVersion: skewlab/v1
kind: Scenario
metadata: { name: backoff-outlasts-the-stockout }
spec:
  title: Forty minutes without machines
  notes: The cloud sells out for a while. How often does the autoscaler ask again?
  duration: 1h15m
  events:
    - { at: 1m, cloudFault: { kind: stockout, nodeGroup: general, for: 40m } }
    - { at: 2m, scale: { workload: Deployment/web, replicas: 6 } }
  lesson:
    track: cluster-autoscaler
    order: 20
    panels: [why, backoff]
    steps:
      - at: 3m
        point: Pending
        select: NodeGroup/general
        say: >-
          `web` has grown, and 2 pods have no room. The autoscaler asked the group `general` for a node, but the cloud
          has sold out of its machine type. So the group is in backoff: it will not be asked for 5 minutes.
        facts: [{ workload: Deployment/web, pending: 2 }, { group: general, backoffs: [5m] }]
      - at: 8m
        select: NodeGroup/general
        say: >-
          The second request failed too, and this backoff is 10 minutes. Each failure doubles the wait, up to a cap of 30,
          so that a cloud in trouble is not pestered.
        facts: [{ group: general, backoffs: [5m, 10m] }, { at: 1h, group: general, backoffs: [5m, 10m, 20m, 30m] }]
      - say: The cloud has machines again at 41:00, and one boots in 90 seconds. When will the last pod be Ready?
        select: NodeGroup/general
        predict:
          choices: ["At about 43:00", "At about 47:00", "At about 1:10:00"]
          answer: "At about 1:10:00"
          watch: 1h10m
          because: >-
            Nothing tells the autoscaler that the stockout is over. Its fourth request failed a few minutes too early,
            and it sat out the whole 30 minutes that followed. The chart shows the four waits.
        facts:
          - { at: 1h8m, workload: Deployment/web, pending: 2 }
          - { workload: Deployment/web, ready: 6, group: general, backoffs: [5m, 10m, 20m, 30m] }
    goal:
      say: Have all 6 pods Ready by 50:00, with the stockout as it is.
      at: 3m
      by: 50m
      expectations:
        - { workload: Deployment/web, readyAtLeast: 6 }
      keep:
        events: [{ action: cloudFault, at: 1m }]
    hints:
      - A backoff belongs to one group. Shorten it, or give the autoscaler another group to ask.
      - Press Flags beside Node groups, search for “backoff”, and lower the cap. A shorter first backoff still doubles up to it.
    solutions:
      - say: With the cap at 5 minutes, the autoscaler is never more than that behind the cloud.
        changes:
          - { object: Scenario, set: [spec, clusterAutoscaler, max-node-group-backoff-duration], to: 5m }
      - say: A second group, of another machine type, is asked as soon as the first fails. The pods hardly wait at all.
        changes:
          - add:
              apiVersion: skewlab/v1
              kind: NodeGroup
              metadata: { name: fallback }
              spec:
                minSize: 0
                maxSize: 5
                size: 0
                pricePerHour: 0.216
                template:
                  metadata:
                    labels: { topology.kubernetes.io/zone: zone-a }
                  status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
    takeaway:
      say: A lower cap shortens the wait after a stockout. A second group to fall back on avoids it.
      docs: https://github.com/kubernetes/autoscaler/blob/master/cluster-autoscaler/FAQ.md#what-are-the-parameters-to-ca
      yaml: |
        # The autoscaler’s container
        args:
          - --max-node-group-backoff-duration=5m
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 4
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers:
        - { name: web, image: web, resources: { requests: { cpu: "1", memory: 1Gi } } }
---
apiVersion: skewlab/v1
kind: NodeGroup
metadata: { name: general }
spec:
  minSize: 1
  maxSize: 5
  size: 1
  pricePerHour: 0.192
  template:
    metadata:
      labels: { topology.kubernetes.io/zone: zone-a }
    status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
