apiVersion: apps/v1
kind: Deployment
metadata:
  name: syllog-prover
spec:
  selector:
    matchLabels: &labels {app.kubernetes.io/name: syllog, app.kubernetes.io/component: prover}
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
        - name: prover
          image: syllog
          args: [serve, prover]
          ports: [{name: http, containerPort: 8000}]
          envFrom:
            - secretRef: {name: syllog}
          env:
            - {name: SYLLOG_WORKERS, value: "2"}
            - {name: SYLLOG_WORK_MB, value: "384"}
            - {name: SYLLOG_ALLOWED_HOSTS, value: syllog-prover}
          resources:
            requests: {cpu: 500m, memory: 832Mi}
            limits: {memory: 832Mi}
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
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: syllog-prover
spec:
  # Headless: the gateway finds each pod by DNS, and sends a call to the least busy.
  clusterIP: None
  selector: {app.kubernetes.io/name: syllog, app.kubernetes.io/component: prover}
  ports: [{port: 8000}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: syllog-prover
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: syllog-prover}
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
