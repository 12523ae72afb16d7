# A file that every later release must open. Ünïcödé stays.
apiVersion: skewlab/v1
kind: Scenario
metadata: { name: kept }
spec:
  title: Kept from the first release
  events:
    - { at: 1m, scale: { workload: Deployment/web, replicas: 4 } }
---
apiVersion: skewlab/v1
kind: NodeGroup
metadata: { name: general }
spec:
  minSize: 2
  maxSize: 4
  size: 2
  zones: [zone-a, zone-b]
  template:
    status:
      allocatable: { cpu: '4', memory: 16Gi, pods: '110' }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 2
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers:
        - { name: web, image: web }
