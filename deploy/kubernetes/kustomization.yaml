# PostgreSQL, NATS and the bucket are yours to provide. docs/fleet.md says what the secret `surefoot` holds.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [server.yaml, worker.yaml]
images:
  - name: surefoot
    newName: registry.example.com/surefoot
    newTag: 0.1.0
