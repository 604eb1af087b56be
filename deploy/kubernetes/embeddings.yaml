apiVersion: apps/v1
kind: Deployment
metadata:
  name: syllog-embeddings
spec:
  # One pod, since it owns the volume of stored spaces.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: &labels {app.kubernetes.io/name: syllog, app.kubernetes.io/component: embeddings}
  template:
    metadata:
      labels: *labels
    spec:
      terminationGracePeriodSeconds: 130
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: embeddings
          image: syllog
          args: [serve, embeddings]
          ports: [{name: http, containerPort: 8000}]
          envFrom:
            - secretRef: {name: syllog}
          env:
            - {name: SYLLOG_WORKERS, value: "2"}
            - {name: SYLLOG_WORK_MB, value: "544"}
            - {name: SYLLOG_ALLOWED_HOSTS, value: syllog-embeddings}
          resources:
            requests: {cpu: 250m, memory: 768Mi}
            limits: {memory: 768Mi}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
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
            - {name: spaces, mountPath: /spaces}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}
        - name: spaces
          persistentVolumeClaim: {claimName: syllog-spaces}
---
apiVersion: v1
kind: Service
metadata:
  name: syllog-embeddings
spec:
  # Headless: the gateway finds each pod by DNS, and sends a call to the least busy.
  clusterIP: None
  selector: {app.kubernetes.io/name: syllog, app.kubernetes.io/component: embeddings}
  ports: [{port: 8000}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: syllog-spaces
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 2Gi}
