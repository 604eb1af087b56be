apiVersion: apps/v1
kind: Deployment
metadata:
  name: syllog-gateway
spec:
  selector:
    matchLabels: &labels {app.kubernetes.io/name: syllog, app.kubernetes.io/component: gateway}
  template:
    metadata:
      labels: *labels
    spec:
      terminationGracePeriodSeconds: 130
      automountServiceAccountToken: false
      # Otherwise a Service named syllog sets SYLLOG_PORT, which is one of our settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      # Sites are an SQLite file, which processes can share only on one machine.
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {labelSelector: {matchLabels: *labels}, topologyKey: kubernetes.io/hostname}
      containers:
        - name: gateway
          image: syllog
          args: [serve, gateway]
          ports: [{name: http, containerPort: 8000}]
          envFrom:
            - secretRef: {name: syllog}
          env:
            - {name: SYLLOG_WORKERS, value: "2"}
            - {name: SYLLOG_WORK_MB, value: "416"}
            - {name: SYLLOG_PARSER_URL, value: "http://syllog-parser:8000"}
            - {name: SYLLOG_SEMANTICS_URL, value: "http://syllog-semantics:8000"}
            - {name: SYLLOG_PROVER_URL, value: "http://syllog-prover:8000"}
            - {name: SYLLOG_EMBEDDINGS_URL, value: "http://syllog-embeddings:8000"}
            - {name: SYLLOG_REDIS_URL, value: "redis://syllog-redis:6379"}
          resources:
            requests: {cpu: 500m, memory: 896Mi}
            limits: {memory: 1536Mi}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          # Not /readyz: while one service is down, the routes that don't need it should go on.
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Callers learn that the pod is leaving before it stops listening.
            preStop: {exec: {command: [sleep, "5"]}}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: sites, mountPath: /sites}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}
        - name: sites
          persistentVolumeClaim: {claimName: syllog-sites}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: syllog-sites
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 8Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: syllog
spec:
  selector: {app.kubernetes.io/name: syllog, app.kubernetes.io/component: gateway}
  ports: [{port: 8000}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: syllog-gateway
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: syllog-gateway}
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
