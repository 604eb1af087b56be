apiVersion: apps/v1
kind: Deployment
metadata:
  name: syllog-redis
spec:
  replicas: 1
  selector:
    matchLabels: &labels {app.kubernetes.io/name: syllog, app.kubernetes.io/component: redis}
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        fsGroup: 999
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: redis
          image: redis:7
          args: [redis-server, --save, "", --maxmemory, 192mb, --maxmemory-policy, allkeys-lru]
          ports: [{name: redis, containerPort: 6379}]
          resources:
            requests: {cpu: 100m, memory: 320Mi}
            limits: {memory: 320Mi}
          livenessProbe:
            tcpSocket: {port: redis}
          readinessProbe:
            exec: {command: [redis-cli, ping]}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: syllog-redis
spec:
  selector: {app.kubernetes.io/name: syllog, app.kubernetes.io/component: redis}
  ports: [{port: 6379}]
