apiVersion: skewlab/v1
kind: Scenario
metadata: { name: a-new-zone-opens }
spec:
  title: A new zone opens
  notes: What a spread rule does for pods that are already running.
  duration: 5m
  zones: [zone-a, zone-b, zone-c]
  events:
    - at: 30s
      apply:
        apiVersion: v1
        kind: Node
        metadata:
          name: c1
          labels: { kubernetes.io/hostname: c1, topology.kubernetes.io/zone: zone-c }
        status: { allocatable: { cpu: "4", memory: 16Gi, pods: "110" } }
    - { at: 2m10s, scale: { workload: Deployment/web, replicas: 7 } }
  lesson:
    track: first-steps
    order: 60
    panels: [why, domains]
    steps:
      - at: 20s
        say: >-
          `web` has a hard zone rule with maxSkew 1, and 3 pods in each of two zones. That is no breach: zone-c has no
          node yet, so to the scheduler it is no domain.
        point: Zone/zone-c
        facts: [{ workload: Deployment/web, counts: [3, 3] }]
      - say: A node is about to join in zone-c, which will make the skew 3. What happens to the running pods?
        predict:
          choices:
            - Two of them move to zone-c at once
            - They move over, one at a time
            - Nothing
          answer: Nothing
          watch: 2m
          because: >-
            The rule is checked once, when a pod is given its node. Nothing in Kubernetes looks at it again, and a pod
            never moves. It stays 3, 3 and 0 for as long as these pods live.
        facts: [{ workload: Deployment/web, counts: [3, 3, 0] }]
      - say: >-
          `web` grows to 7. Where does the new pod go?
        select: Pod/web-1-7
        predict:
          pod: web-1-7
          answer: zone-c
          watch: 2m30s
          because: >-
            A new pod is checked, and only the emptiest zone passes. It runs although the skew, now 2, is still above
            maxSkew.
        facts: [{ workload: Deployment/web, counts: [3, 3, 1] }]
    goal:
      say: Bring the skew down to 1, with at least 7 pods running.
      by: 5m
      expectations:
        - { workload: Deployment/web, readyAtLeast: 6, when: 20s }
        - { workload: Deployment/web, readyAtLeast: 7 }
        - { workload: Deployment/web, skewAtMost: 1, key: topology.kubernetes.io/zone }
        - { workload: Deployment/web, domainsAtLeast: 3, key: topology.kubernetes.io/zone }
      keep:
        rules: [{ workload: Deployment/web, key: topology.kubernetes.io/zone, hard: true }]
        events: [{ action: apply, at: 30s }]
    hints:
      - Only new pods obey the rule. How do you get a new pod?
      - >-
        Drag a pod from zone-a to the Pending tray. Or select it, open the menu with its name above the board, and
        choose Delete.
    solutions:
      - say: Delete a pod in a full zone. Its replacement is a new pod, and goes to zone-c.
        changes:
          - event: { at: 2m30s, delete: { object: Pod/web-1-1 } }
      - say: More replicas fill the emptiest zone first.
        changes:
          - event: { at: 2m30s, scale: { workload: Deployment/web, replicas: 8 } }
    takeaway:
      say: >-
        Running pods are never rebalanced. Replace some yourself, or run the descheduler, an add-on that evicts them
        for you.
      docs: https://kubernetes.io/docs/concepts/scheduling-eviction/topology-spread-constraints/#known-limitations
      yaml: |
        # With this in the rule, a rollout
        # restart evens the pods out again
        matchLabelKeys: [pod-template-hash]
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
