# Only the gateway may reach the services and Redis.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: syllog-inside
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: syllog}
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: NotIn, values: [gateway]}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: syllog, app.kubernetes.io/component: gateway}
