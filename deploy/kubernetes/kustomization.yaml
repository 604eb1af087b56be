# kubectl create secret generic syllog --from-literal=SYLLOG_API_KEY=... --from-literal=SYLLOG_WRITE_KEY=...
# kubectl apply -k deploy/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - gateway.yaml
  - parser.yaml
  - semantics.yaml
  - prover.yaml
  - embeddings.yaml
  - redis.yaml
  - network.yaml
# Name the image that you built from deploy/Dockerfile and pushed.
images:
  - name: syllog
    newName: syllog
    newTag: 0.1.0
